func edit() {
    var a = [1, 2, 3]
    var b = a
    var c = b
    let fresh = [1, 2, 3]
    // @assigned
    ${first}.append(4)
    // @changed
    ${first}[0] = 9
    ${second}[1] = 2
    print(a, b, c, fresh)
}

edit()
