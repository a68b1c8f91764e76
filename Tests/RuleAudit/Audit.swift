import MDChat
import MDCheck
import StreamMarkdown

/// Goes from `gfm` to `chat` one rule at a time, so that each token in which they differ is the work of one rule.
struct Audit {
  struct Entry {
    let answer: String
    let change: Change
    let isCovered: Bool
  }

  private(set) var answerCount = 0
  /// By the name of the rule.
  private(set) var entries: [String: [Entry]] = [:]

  mutating func add(_ sample: Sample, named name: String) {
    answerCount += 1
    var dialect = Dialect.gfm
    let plain = sample.reply(in: dialect)
    let written = Tally(Token.all(in: plain.parts.map(\.source).joined(separator: " ")))
    var old = Shown(plain).tokens
    for allowance in Allowance.all {
      dialect.rules.insert(allowance.rule)
      let new = Shown(sample.reply(in: dialect)).tokens
      guard new != old else { continue }
      let (before, after) = (Tally(old), Tally(new))
      entries[allowance.name, default: []] += Change.all(from: old, to: new).map { change in
        Entry(
          answer: name, change: change,
          isCovered: allowance.covers(change, written: written, before: before, after: after))
      }
      old = new
    }
    precondition(dialect == .chat, "a rule of chat has no allowance")
  }

}

/// How often a text has each token.
struct Tally {
  private let counts: [String: Int]

  init(_ tokens: [Token]) {
    counts = Dictionary(tokens.map { ($0.text, 1) }, uniquingKeysWith: +)
  }

  subscript(token: Token) -> Int { counts[token.text, default: 0] }
}

extension Reply.Part {
  fileprivate var source: String {
    switch content {
    case .text(let markdown), .reasoning(let markdown): markdown.source
    case .toolCall(let call): "\(call.name) \(call.arguments)"
    default: ""
    }
  }
}
