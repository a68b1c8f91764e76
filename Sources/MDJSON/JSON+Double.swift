import MDBytes

extension JSON {
  /// A number, to within a few units of its last place. Embedded Swift has no reader of its own for these.
  package var double: Double? {
    guard isNumber else { return nil }
    let parts = Array(source.utf8).split { $0.isAny(of: "eE") }
    guard let mantissa = parts.first else { return nil }
    let written = parts.count > 1 ? Int16(String(bytes: parts[1])) : 0
    guard let written else { return nil }
    let exponent = Int(written) - mantissa.drop { $0 != "." }.dropFirst().count
    let digits = mantissa.filter { $0.isDigit }.reduce(0.0) { $0 * 10 + Double($1 - 0x30) }
    let scale = (0..<abs(exponent)).reduce(1.0) { scale, _ in scale * 10 }
    let size = exponent < 0 ? digits / scale : digits * scale
    guard size.isFinite else { return nil }
    return mantissa.has("-", at: mantissa.startIndex) ? -size : size
  }
}
