func makeCounter(from start: Int) -> () -> Int {
    let seed = start * 2
    var count = seed
    return {
        count += 1
        return count
    }
}

let next = makeCounter(from: ${start})
let same = next
let other = makeCounter(from: ${start})
// @made
print(next(), same(), other(), next())
