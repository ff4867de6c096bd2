class File {
    let name: String
    init(name: String) { self.name = name }
    deinit { print("close \(name)") }
}

func makeReader() -> () -> String {
    let kept = File(name: "kept")
    let unused = File(name: "unused")
    print("opened", unused.name)
    return { kept.name }
}

func makeStepper(by amount: Int) -> () -> Int {
    var total = 0
    func increment() -> Int {
        total += amount
        return total
    }
    // places: total
    // @nested
    return increment
}

var reader: (() -> String)? = makeReader()
print(reader!())
reader = nil
let byTen = makeStepper(by: 10)
print(byTen(), byTen())
