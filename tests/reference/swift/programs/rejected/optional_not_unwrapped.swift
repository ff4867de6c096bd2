let maybe: Int? = 1
let sum = maybe + 1
