struct Point {
    var x: Int
}
let point = Point(x: 1)
point.x = 2
