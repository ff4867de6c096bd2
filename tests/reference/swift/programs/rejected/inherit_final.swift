final class Animal {}
class Dog: Animal {}
