class Animal {
    final func speak() {}
}
class Dog: Animal {
    override func speak() {}
}
