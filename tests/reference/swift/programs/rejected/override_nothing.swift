class Animal {}
class Dog: Animal {
    override func speak() {}
}
