let count = 2
let price = 1.5
print(count * price)
