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
    let firsts = Set(all.map { $0.bytes[0] }).sorted()
    firstBytes = stride(from: 0, to: firsts.count, by: 3).map { start in
      (firsts[start], firsts[min(start + 1, firsts.count - 1)], firsts[min(start + 2, firsts.count - 1)])
    }
  }

  /// The first index from `start` at which one may begin, or the end.
  @inline(__always) func nextPlace(in text: Bytes, from start: Int) -> Int {
    var place = text.count
    for (one, two, three) in firstBytes { place = text.part(..<place).find(one, two, three, from: start) }
    return place
  }

  /// The one that the text starts with, or else one that it is the start of.
  func marker(at text: Bytes) -> Marker? {
    all.first { text.starts(with: $0.bytes) } ?? all.first { $0.bytes.starts(with: text) }
  }
}
