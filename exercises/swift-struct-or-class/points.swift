struct Point {
    var x: Int
    var y: Int
}

class Marker {
    var point: Point
    init(at point: Point) {
        self.point = point
    }
    deinit {
        print("marker gone")
    }
}

let origin = Point(x: 0, y: 0)

func compare() {
    let a = origin
    var b = a
    b.x = ${x}

    let first = Marker(at: origin)
    let second = first
    second.point.x = ${x}
    // @changed
    print(a.x, b.x, first.point.x, second.point.x)
}

compare()
print("done")
