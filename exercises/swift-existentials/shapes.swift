protocol Shape {
    mutating func grow()
}

struct Circle: Shape {
    var radius = 1.0
    mutating func grow() { radius += 1 }
}

struct Tile: Shape {
    var width = 2.0
    var height = 3.0
    var mark: ${last}
    mutating func grow() { width += 1 }
}

struct Line: Shape {
    var x1 = 0.0
    var y1 = 0.0
    var x2 = 1.0
    var y2 = 1.0
    mutating func grow() { x2 += 1 }
}

func draw() {
    var small: any Shape = Circle()
    let middle: any Shape = Tile(mark: ${last}())
    let large: any Shape = Line()
    var twin = large
    // @stored
    small.grow()
    twin.grow()
    twin.grow()
    print(small, middle, large, twin)
}

draw()
