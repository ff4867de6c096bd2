func greet(name: String) {}
greet("sample")
