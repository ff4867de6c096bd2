protocol Account {
    var owner: String { ${access} }
    var balance: Int { get set }
    func report()
}

struct Savings: Account {
    var owner: String
    var balance: Int
    func report() {
        print(owner, balance)
    }
}

let savings = Savings(owner: "sample", balance: 5)
savings.report()
var account: any Account = savings
account.balance += 10
account.report()
