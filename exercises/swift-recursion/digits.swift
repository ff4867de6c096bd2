func digitSum(of n: Int) -> Int {
    let last = n % 10
    if n < 10 {
        return last
    }
    let rest = digitSum(of: n / 10)
    return rest + last
}

let number = ${n}
print(digitSum(of: number))
