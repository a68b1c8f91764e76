import MDBytes

/// Counts the markers of a text that later text could still pair up with. When unsure, it counts one.
struct LooseMarkers {
  private(set) var count = 0
  private var bracketDepth = 0

  init(in text: LeafText, parser: inout Parser) {
    // After the parse, an escaped marker or an entity would look like a real marker.
    var probe = text
    var index = 0
    while index < probe.bytes.count {
      if probe.bytes[index] == "&" { probe.bytes[index] = UInt8(ascii: "%") }
      if probe.bytes[index] == "\\", index + 1 < probe.bytes.count {
        index += 1
        if probe.bytes[index].isAny(of: "*_~[]<&") { probe.bytes[index] = UInt8(ascii: "%") }
      }
      index += 1
    }
    scan(parser.inlines(of: probe, definitions: []))
    count += bracketDepth
  }

  private mutating func scan(_ inlines: [Inline]) {
    for inline in inlines {
      switch inline {
      case .text(let text): scan(Array(text.utf8))
      // Nothing within a link pairs with anything outside it.
      case .link, .image: break
      default: scan(inline.children)
      }
    }
  }

  private mutating func scan(_ text: [UInt8]) {
    for (index, byte) in text.enumerated() {
      let next = index + 1 < text.count ? text[index + 1] : nil
      switch byte {
      case "[": bracketDepth += 1
      case "]":
        // An address or a title that is still open.
        if next == UInt8(ascii: "("), bracketDepth > 0 { count += 1 }
        bracketDepth = max(0, bracketDepth - 1)
      case "`": count += 1
      case "<": count += next == .space ? 0 : 1
      case "*", "~", "_":
        guard next != .space, next != byte else { break }
        let followsWord = byte == "_" && text[..<index].droppingLast { $0 == byte }.last?.isAlphanumeric == true
        count += followsWord ? 0 : 1
      default: break
      }
    }
  }
}
