/// Sixteen bytes of a text, which a processor tests at once.
@usableFromInline package typealias Lanes = SIMD16<UInt8>

extension Lanes {
  @usableFromInline package typealias Mask = SIMDMask<SIMD16<Int8>>

  @inlinable static var positions: Lanes { Lanes(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) }

  @inlinable @inline(__always) package func are(_ byte: UInt8) -> Mask { self .== Lanes(repeating: byte) }

  @inlinable @inline(__always) package func are(below limit: UInt8) -> Mask { self .< Lanes(repeating: limit) }

  @inlinable @inline(__always) package func are(in range: ClosedRange<UInt8>) -> Mask {
    (self &- Lanes(repeating: range.lowerBound)) .<= Lanes(repeating: range.upperBound &- range.lowerBound)
  }
}

extension Lanes.Mask {
  /// The first lane that is set.
  @inlinable @inline(__always) var first: Int? {
    let (low, high) = unsafeBitCast(self, to: (UInt64, UInt64).self)
    guard low | high != 0 else { return nil }
    return low != 0 ? low.littleEndian.trailingZeroBitCount &>> 3 : 8 &+ high.littleEndian.trailingZeroBitCount &>> 3
  }
}
