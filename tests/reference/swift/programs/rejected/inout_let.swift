func bump(_ n: inout Int) { n += 1 }
let count = 0
bump(&count)
