let byte: UInt8 = 256
