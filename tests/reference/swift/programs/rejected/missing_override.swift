class Animal {
    func speak() {}
}
class Dog: Animal {
    func speak() {}
}
