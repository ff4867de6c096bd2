class Timer {
    var ticks = 0
    var action: (() -> Void)?
    func start() {
        action = { ticks += 1 }
    }
}
