import MDBytes

/// A `file:` address is only ever made here, from a path that the host has found.
extension FileLinks {
  private static let pathLimit = 1024

  func address(ofPath path: String) -> String? {
    let isPlain = !path.isEmpty && path.utf8.count <= Self.pathLimit && !path.utf8.contains { $0 < .space }
    guard isPlain, !path.hasPrefix("//"), let found = locate(path), found.utf8.first == UInt8(ascii: "/") else {
      return nil
    }
    var address = Array("file://".utf8)
    for byte in found.utf8 {
      let standsForItself = byte.isAlphanumeric || byte.isAny(of: "/-._~")
      if standsForItself { address.append(byte) } else { address += ("%" + byte.hexadecimal).utf8 }
    }
    return String(bytes: address)
  }

  /// For a link with no scheme and no host, such as `docs/a%20b.md#top` or `a.py:12`.
  func address(ofLink destination: String, under policy: AddressPolicy) -> String? {
    let bytes = Array(destination.utf8).prefix { !$0.isAny(of: "?#") }
    let colon = bytes.skipping(from: 0) { $0 != ":" }
    let hasPosition = bytes[colon...].allSatisfy { $0.isDigit || $0.isAny(of: ":-") }
    guard hasPosition, colon > 0, policy.allowsRelative else { return nil }
    let path = Self.decoding(bytes[..<colon])
    guard let folder, !path.hasPrefix("/") else { return address(ofPath: path) }
    return address(ofPath: folder + "/" + path)
  }

  private static func decoding(_ text: ArraySlice<UInt8>) -> String {
    var rest = text
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let digits = byte == "%" ? rest.prefix(2).compactMap { $0.hexValue } : []
      bytes.append(digits.count == 2 ? digits[0] << 4 | digits[1] : byte)
      if digits.count == 2 { rest = rest.dropFirst(2) }
    }
    return String(bytes: bytes)
  }
}
