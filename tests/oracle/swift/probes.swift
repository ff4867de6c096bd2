// Appended to a copy of a program, to read what the teaching subset cannot: the raw words of a
// value and the runtime's own account of a type. Each report is a line that starts with "probe".

@_silgen_name("swift_reflectionMirror_recursiveCount")
func probeFieldCount(_: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
func probeFieldOffset(_: Any.Type, index: Int) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
func probeFieldType(_: Any.Type, index: Int, field: UnsafeMutablePointer<Probe.Field>) -> Any.Type

@_silgen_name("dladdr")
func probeFindImage(_: UInt, _: UnsafeMutablePointer<(Int, Int, Int, Int)>) -> Int32

enum Probe {
    typealias Field = (name: UnsafePointer<CChar>?, free: Int, isStrong: Bool, isVar: Bool)

    // The first word of a type's metadata (swift/ABI/MetadataKind.def).
    static let classKind: UInt = 0, structKind: UInt = 0x200, tupleKind: UInt = 0x301
    static let optionalKind: UInt = 0x202, existentialKind: UInt = 0x303

    static func report(_ fields: Any...) {
        print("probe\t" + fields.map { "\($0)" }.joined(separator: "\t"))
    }

    static func word(_ address: UInt, _ index: Int) -> UInt {
        return UnsafePointer<UInt>(bitPattern: address)![index]
    }

    static func metadata(_ type: Any.Type) -> UInt {
        return unsafeBitCast(type, to: UInt.self)
    }

    static func region(_ address: UInt) -> String {
        var image = (0, 0, 0, 0)
        if probeFindImage(address, &image) != 0 { return "global" }
        // The stack is the highest mapping, and this frame is its lowest.
        return withUnsafePointer(to: &image) { address > UInt(bitPattern: $0) } ? "stack" : "heap"
    }

    static func layout<T>(_ name: String, _ type: T.Type) {
        let layout = MemoryLayout<T>.self, kind = word(metadata(type), 0)
        report("layout", name, layout.size, layout.stride, layout.alignment)
        if kind == classKind {
            report("instance", name, UInt32(truncatingIfNeeded: word(metadata(type), 3)))
        }
        let isOurs = String(reflecting: type).hasPrefix("main.")
        guard kind == tupleKind || isOurs && [classKind, structKind].contains(kind) else { return }
        for index in 0..<probeFieldCount(type) {
            var field: Field = (nil, 0, false, false)
            _ = probeFieldType(type, index: index, field: &field)
            let label = field.name.map { String(cString: $0) } ?? ""
            report("member", name, label.isEmpty || label.hasPrefix(".") ? "\(index)" : label,
                   probeFieldOffset(type, index: index))
        }
    }

    static func place(_ name: String, _ address: UnsafeRawPointer) {
        report("place", name, region(UInt(bitPattern: address)))
    }

    static func value<T>(_ name: String, _ value: T) {
        let (form, block) = withUnsafePointer(to: value) { storage(T.self, UInt(bitPattern: $0)) }
        report("value", name, form, block)
    }

    // The form of the value at an address, and the heap block that it refers to, or 0.
    static func storage(_ type: Any.Type, _ address: UInt) -> (String, UInt) {
        let first = word(address, 0), kind = word(metadata(type), 0)
        if type == String.self {
            // The top four bits of the second word: 0x8 is immortal, 0x2 is small.
            let object = word(address, 1)
            if object >> 61 & 1 == 1 { return ("small", 0) }
            return object >> 63 == 1 ? ("literal", 0) : ("heap", (object << 4) >> 4)
        }
        if ["Array<", "Dictionary<", "Set<"].contains(where: "\(type)".hasPrefix) {
            return region(first) == "global" ? ("empty", 0) : ("buffer", first)
        }
        if kind == classKind || kind == optionalKind && word(word(metadata(type), 2), 0) == classKind {
            return first == 0 ? ("nil", 0) : ("object", first)
        }
        precondition(kind == existentialKind, "no probe for \(type)")
        // Size is word 8 of a value witness table, and word 10 has the flag "not inline".
        if word(word(metadata(type), -1), 8) < 32 { return ("object", first) }
        let held = word(address, 3)
        if word(word(held, -1), 10) & 0x20000 != 0 { return ("boxed", first) }
        return ("inline", word(held, 0) == classKind ? first : 0)
    }
}
