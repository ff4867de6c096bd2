let count = 1
if count {
    print("yes")
}
