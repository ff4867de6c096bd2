func check(_ n: Int) {
    guard n > 0 else { print("not positive") }
}
