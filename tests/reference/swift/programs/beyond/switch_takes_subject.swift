// With no such case, the names take the subject over.
final class O { let n: String; init(_ n: String) { self.n = n }; deinit { print("-", n) } }
enum E { case two(O, O), three(O, O, O), none }
indirect enum I { case two(O, O), none }
func two() -> E { .two(O("a"), O("b")) }
func unique(_ o: inout O) { print(o.n, isKnownUniquelyReferenced(&o)) }
enum P { case one(O, Int), none }
func f() {
    switch two() { case .two(var a, let b): unique(&a); print(b.n); default: break }
    print("2")
    switch two() { case .two(var a, _): unique(&a); case .three: break; case .none: break }
    print("3")
    switch P.one(O("a"), 1) { case .one(var a, _): unique(&a); case .none: break }
    print("4")
    switch P.one(O("a"), 1) { case .one(var a, _): unique(&a); default: break }
    print("5")
    switch P.one(O("a"), 1) { case .one(var a, 1): unique(&a); default: break }
    print("6")
    switch P.one(O("a"), 1) { case .one(_, 0): break; case .one(var a, _): unique(&a); case .none: break }
    print("7")
    switch P.one(O("a"), 1) { case .one(var a, let n) where n > 0: unique(&a); case .one: break; case .none: break }
    print("8")
    switch P.one(O("a"), 1) { case .one(var a, let n): unique(&a); print(n); default: break }
    print("9")
    switch (O("a"), 1) { case (_, 0): break; case (var a, _): unique(&a) }
    print("10")
    switch (O("a"), O("b")) { case (var a, let b): unique(&a); print(b.n) }
    print("11")
    switch Optional(O("a")) { case var a?: unique(&a); case nil: break }
    print("12")
    switch Optional(O("a")) { case var a? where a.n == "a": unique(&a); default: break }
    print("13")
    switch O("a") { case var a where a.n == "a": unique(&a); default: break }
    print("14")
    switch O("a") { case let a where a.n == "z": break; case var a: unique(&a) }
    print("15")
    switch two() { case .two(var a, let b): unique(&a); print(b.n); case .three: break; case .none: break }
    print("16")
    switch (Optional(O("a")), O("b")) { case (var a?, let b): unique(&a); print(b.n); case (nil, _): break }
    print("17")
    switch Optional(O("a")) { case var a?: unique(&a); default: break }
    print("18")
    switch two() { case .two: print("in"); case .three: break; case .none: break }
    print("19")
    switch two() { case .two(_, var b): unique(&b); case .three: break; case .none: break }
    print("20")
    switch two() { case .two(var a, let b): unique(&a); print(b.n); case .none: break; case _: break }
}
f()
