import MDBytes
import StreamMarkdown

/// The strings of a dialect at which a model's text may stop being prose.
final class Markers: Sendable {
  enum Meaning: Sendable {
    case opener(Dialect.ThinkTag)
    case closer, endToken
    case call(closer: [UInt8])
  }

  struct Marker: Sendable {
    let bytes: [UInt8]
    let meaning: Meaning

    var isEndToken: Bool {
      if case .endToken = meaning { true } else { false }
    }
  }

  private static let ofChat = Markers(dialect: .chat)

  let thinkTags: [Dialect.ThinkTag]
  private let all: [Marker]
  /// Most start with the same byte.
  private let bySecondByte: [[Marker]]
  private let isFirstByte: [Bool]
  /// In threes, as the search takes them.
  private let firstBytes: [(UInt8, UInt8, UInt8)]

  /// Each reply needs them, and most have the same.
  static func of(_ dialect: Dialect) -> Markers { dialect == .chat ? ofChat : Markers(dialect: dialect) }

  private init(dialect: Dialect) {
    let tags = dialect.rules.contains(.thinkTags) ? dialect.thinkTags : []
    thinkTags = tags.filter { !$0.opener.isEmpty && !$0.closer.isEmpty }
    var all = thinkTags.filter { $0.role == .reasoning }.flatMap {
      [
        Marker(bytes: Array($0.opener.utf8), meaning: .opener($0)),
        Marker(bytes: Array($0.closer.utf8), meaning: .closer),
      ]
    }
    for row in dialect.controlMarkup where dialect.rules.contains(.controlMarkup) && !row.opener.isEmpty {
      let bytes = Array(row.opener.utf8)
      // Harmony's `<|end|>` is a closer too, and ends a text more often.
      if row.form == .endToken { all.insert(Marker(bytes: bytes, meaning: .endToken), at: 0) }
      if row.form == .call, !row.closer.isEmpty {
        all.append(Marker(bytes: bytes, meaning: .call(closer: Array(row.closer.utf8))))
      }
    }
    self.all = all
    var bySecondByte = [[Marker]](repeating: all.filter { $0.bytes.count == 1 }, count: 256)
    for marker in all where marker.bytes.count > 1 { bySecondByte[Int(marker.bytes[1])].append(marker) }
    self.bySecondByte = bySecondByte
    let firsts = Set(all.map { $0.bytes[0] }).sorted()
    isFirstByte = (0...UInt8.max).map(firsts.contains)
    firstBytes = stride(from: 0, to: firsts.count, by: 3).map { start in
      (firsts[start], firsts[min(start + 1, firsts.count - 1)], firsts[min(start + 2, firsts.count - 1)])
    }
  }

  @inline(__always) func mayStart(with byte: UInt8) -> Bool { isFirstByte[Int(byte)] }

  /// The first one that stands in the text, or that the text ends within.
  @inline(never) func first(in text: Bytes) -> (index: Int, marker: Marker)? {
    var found: (index: Int, marker: Marker)?
    for (one, two, three) in firstBytes {
      let index = text.find(one, two, three, from: 0)
      guard index < found?.index ?? text.count else { continue }
      found = first(in: text, from: index, before: found?.index ?? text.count, startingWith: (one, two, three)) ?? found
    }
    return found
  }

  /// The one that the text starts with, or else one that it is the start of.
  func marker(at text: Bytes) -> Marker? {
    guard text.count > 1 else { return all.first { $0.bytes[0] == text.first } }
    let candidates = bySecondByte[Int(text[1])]
    return candidates.first { text.starts(with: $0.bytes) } ?? candidates.first { $0.bytes.starts(with: text) }
  }

  private func first(in text: Bytes, from start: Int, before end: Int, startingWith bytes: (UInt8, UInt8, UInt8))
    -> (index: Int, marker: Marker)?
  {
    var index = start
    while index < end {
      if let marker = marker(at: text.part(index...)) { return (index, marker) }
      index = text.find(bytes.0, bytes.1, bytes.2, from: index + 1)
    }
    return nil
  }
}
