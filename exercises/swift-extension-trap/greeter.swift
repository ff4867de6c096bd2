protocol Greeter {
    func ${listed}()
}

extension Greeter {
    func hello() { print("hello") }
    func goodbye() { print("goodbye") }
}

struct Pirate: Greeter {
    func hello() { print("ahoy") }
    func goodbye() { print("fair winds") }
}

class Bell {
    func ring() { print("ding") }
}

class Gong: Bell {
    override func ring() { print("bong") }
}

let pirate = Pirate()
let greeter: any Greeter = pirate
pirate.goodbye()
greeter.hello()
greeter.goodbye()

let bell: Bell = Gong()
bell.ring()
