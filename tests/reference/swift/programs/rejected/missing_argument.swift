struct Point {
    var x: Int
    var y: Int
}
let point = Point(x: 1)
