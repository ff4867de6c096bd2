protocol Shape {}
func draw<T: Shape>(_ shape: T) {}
draw(5)
