/// What a Mermaid source says, with no positions.
struct Document {
  enum Content {
    case graph(Graph)
    case sequence(Conversation)
  }

  /// Such as "Flowchart".
  var kind: String
  var title: Label
  var content: Content
}

/// Text that is safe to show, in the lines that its author asked for.
struct Label {
  var lines: [String] = []

  var isEmpty: Bool { lines.isEmpty }

  func prefixed(with prefix: String) -> Label {
    guard let first = lines.first else { return Label(lines: [prefix]) }
    return Label(lines: [prefix + " " + first] + lines.dropFirst())
  }
}

/// Past these a diagram is refused, which bounds the time and the memory that any source can take.
enum Limit {
  static let sourceBytes = 50_000
  static let labelBytes = 1_000
  /// What a line of text counts for, besides its bytes.
  static let bytesPerLine = 16
  static let nodes = 300
  static let compartmentLines = 200
  static let edges = 500
  /// The ranks that edges span, in sum.
  static let edgeLength = 3_000
  static let nesting = 8
  static let participants = 50
  static let steps = 500
  static let cells = 300_000

  /// All the text that is drawn. It goes by the source, for an answer may hold many small diagrams.
  static func textBytes(forSourceOf count: Int) -> Int { min(4_000 + 10 * count, 64_000) }
}
