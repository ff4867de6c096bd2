func exchange(_ a: inout Int, _ b: inout Int) {}
func demo() {
    var x = 1
    exchange(&x, &x)
}
