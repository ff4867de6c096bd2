let number = 3
switch number {
case 1: print("one")
case 2: print("two")
}
