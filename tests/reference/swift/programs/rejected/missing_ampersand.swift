func bump(_ n: inout Int) { n += 1 }
var count = 0
bump(count)
