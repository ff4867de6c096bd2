struct Point {}
let a = Point()
let b = a
print(a === b)
