struct Counter {
    var count = 0
    mutating func advance() { count += 1 }
}
let counter = Counter()
counter.advance()
