func demo(flag: Bool) {
    var number: Int
    if flag { number = 1 }
    print(number)
}
