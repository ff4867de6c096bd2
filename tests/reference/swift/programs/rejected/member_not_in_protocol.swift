protocol Shape {}
struct Square: Shape {
    var side = 1
}
let shape: any Shape = Square()
print(shape.side)
