class Person {
    let name = "sample"
}
var person = Person()
person.name = "other"
