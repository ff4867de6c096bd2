func label() {
    let short = "10"
    var shortCopy = short
    let motto = "${motto}"
    let long = String(repeating: short, count: 10)
    var longCopy = long
    // @copied
    shortCopy += "0"
    longCopy += "0"
    longCopy += "0"
    longCopy = "30"
    print(short, shortCopy, motto, long, longCopy)
}

label()
