import MDBytes

/// Finds the markers that the parser has left in a run of text, but for those that are meant to show.
struct LeftoverMarkers {
  private static let markers: [StaticString] = ["**", "~~", "`", "]("]

  let text: [UInt8]

  var found: [StaticString] {
    Self.markers.filter { marker in
      let places = places(of: marker)
      return places.contains { !isMeant($0, hasPartner: places.count.isMultiple(of: 2)) }
    }
  }

  /// A longer run of the same character is one place.
  private func places(of marker: StaticString) -> [Range<Int>] {
    var places: [Range<Int>] = []
    for start in text.indices where start >= places.last?.upperBound ?? 0 && text.has(marker, at: start) {
      places.append(start..<max(start + marker.utf8CodeUnitCount, text.skipping(from: start) { $0 == text[start] }))
    }
    return places
  }

  private func byte(at index: Int) -> UInt8? { text.indices.contains(index) ? text[index] : nil }

  private func isMeant(_ place: Range<Int>, hasPartner: Bool) -> Bool {
    let marker = text[place.lowerBound]
    let neighbors = [byte(at: place.lowerBound - 1), byte(at: place.upperBound)].compactMap(\.self)
    let isWithinText = neighbors.count == 2
    let standsApart = isWithinText && neighbors.allSatisfy { $0 == .space }
    let isQuoted = ["\"\"", "''", "()"].contains { neighbors.elementsEqual($0.utf8) }
    guard marker != "]" else { return false }
    guard marker != "`" else { return isQuoted || (standsApart && place.count == 1) }
    // A row of stars hides a password. `** bold **` is a span that has failed, and `2 ** 10` a power.
    if place.count > 3 || isQuoted || (standsApart && (!hasPartner || isBesideOperand(place))) { return true }
    let isPowerOrPath = neighbors.contains(anyOf: "/") || (isWithinText && neighbors.allSatisfy(\.isAlphanumeric))
    return marker == "*" && (isPowerOrPath || unpacksName(place))
  }

  private func isBesideOperand(_ place: Range<Int>) -> Bool {
    let next = text[(place.upperBound + 1)...].prefix { $0.isAlphanumeric }
    return byte(at: place.lowerBound - 2)?.isDigit == true || next.first?.isDigit == true || next.count == 1
  }

  /// As Python's `f(**options)` and `**kwargs` do.
  private func unpacksName(_ place: Range<Int>) -> Bool {
    let name = text[place.upperBound...].prefix { $0.isLowercase || $0.isDigit || $0 == "_" }
    let isFirstArgument = byte(at: place.lowerBound - 1)?.isAny(of: "({") == true && text.has(",", at: name.endIndex)
    let isLastArgument = byte(at: name.endIndex)?.isAny(of: ")}") == true
    return !name.isEmpty && (isFirstArgument || isLastArgument || name.elementsEqual("kwargs".utf8))
  }
}
