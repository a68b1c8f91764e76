import MDBytes

extension LineRule {
  /// A line that only a program has opens a code block, which lasts until prose comes back.
  static let bareCode = LineRule(name: .bareCode, stage: .any, triggers: [.start(SourceCode.Language.starts)]) {
    line, context in
    let text = line.text[context.prefix.first...]
    guard context.isLineWhole, !line.place.isRest, context.mayClaim(line) else { return }
    guard let language = SourceCode.Language(startedBy: text) else { return }
    context.take(line, as: .source(SourceCode(language, firstLine: text, indent: context.prefix.indent)))
  }
}

/// A stretch of a program outside a fence.
struct SourceCode: Sendable {
  let language: Language
  /// That of its first line.
  private let indent: Int
  private var string = PythonString()

  private static let keywords = Set(
    words: """
      and as assert async await break case catch class const continue def del do echo elif else end enum except export extends
      extern final finally fn for from func function global if impl implements import in int interface is lambda let long
      new not or package pass print private protected pub public raise return static struct switch throw throws try type
      typedef unsigned use using var void while with yield
      """)

  init(_ language: Language, firstLine: ArraySlice<UInt8>, indent: Int) {
    self.language = language
    self.indent = indent
    read(firstLine)
  }

  mutating func answer(to line: ArraySlice<UInt8>, indent: Int) -> Claim.Answer {
    defer { read(line) }
    return isContinued(by: line, indent: indent) ? .take : .release
  }

  func waits(for line: ArraySlice<UInt8>, indent: Int) -> Bool {
    indent <= self.indent && !string.isOpen && !Self.isProse(line)
  }

  private mutating func read(_ line: ArraySlice<UInt8>) {
    if language == .python { string.read(line) }
  }

  /// Whether words come before any string or comment. More text cannot change a yes.
  static func isProse(_ line: ArraySlice<UInt8>) -> Bool {
    guard let first = line.first else { return false }
    if first >= 0x80 || line.has("**", at: line.startIndex) || line.has("##", at: line.startIndex) { return true }
    let head = line.prefix { !$0.isAny(of: "\"#/<%") }
    let unquoted = head.indices.first { head[$0] == "'" && !($0 > head.startIndex && head[$0 - 1].isLetter) }
    return Prose.hasRun(of: 3, in: head[..<(unquoted ?? head.endIndex)]) { !keywords.contains(String(bytes: $0)) }
  }

  private func isContinued(by line: ArraySlice<UInt8>, indent: Int) -> Bool {
    if string.isOpen || indent > self.indent { return true }
    guard let first = line.first, Fence(line) == nil, !Self.isProse(line) else { return false }
    switch language {
    case .html, .xml: return first == "<" || line.has("{%", at: line.startIndex)
    case .latex: return first.isAny(of: "\\%")
    case .python: return first == "#" || Self.isStatement(line)
    case .shell: return first == "#" || first.isLowercase || Self.isStatement(line)
    default: return line.has("//", at: line.startIndex) || line.has("/*", at: line.startIndex) || Self.isStatement(line)
    }
  }

  private static func isStatement(_ line: ArraySlice<UInt8>) -> Bool {
    let text = line.withoutEndSpace
    guard let first = text.first, let last = text.last else { return false }
    if first.isAny(of: "{})]@?") || Language(startedBy: line) != nil { return true }
    if first == "#" { return text.dropFirst().first.map { $0.isLowercase || $0 == "[" } ?? false }
    let name = text.prefix { $0.isAlphanumeric || $0.isAny(of: "_.$") }
    guard !name.isEmpty, !first.isDigit else { return false }
    if keywords.contains(String(bytes: name)) || last.isAny(of: ";{") { return true }
    let rest = text[name.endIndex...]
    let isCall = rest.first?.isAny(of: "([") == true && (rest.contains(anyOf: "#") || last.isAny(of: ")](,"))
    let setsName = rest.drop { $0 == .space }.prefix(2).contains(anyOf: "=")  // x += 1
    let setsElement = !rest.starts(with: " ".utf8) && rest.contains(text: " = ")  // x[0] = 1
    return isCall || setsName || setsElement
  }
}
