protocol Account {
    var balance: Int { get set }
}
struct Wallet: Account {
    let balance: Int
}
