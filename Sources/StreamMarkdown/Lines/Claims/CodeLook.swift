import MDBytes

/// What one line looks like by itself.
enum CodeLook {
  /// Models draw a rule around code with this many dashes or more.
  private static let ruleLength = 20
  private static let ruleCharacters: [StaticString] = ["-", "─", "–", "—", "━"]

  private static let keywords = Set(
    words: """
      and as assert async await break case catch class const continue def del do echo elif else end enum except export extends
      extern final finally fn for from func function global if impl implements import in int interface is lambda let long
      new not or package pass print private protected pub public raise return static struct switch throw throws try type
      typedef unsigned use using var void while with yield
      """)
  /// What a line starts with in the languages that have no braces, and in shells.
  private static let openingWords = Set(
    words: """
      SELECT CREATE INSERT UPDATE DELETE ALTER WITH DECLARE FROM Sub Function Option Dim Private Public Imports package
      using local module sudo npm npx pip pip3 git docker curl cd mkdir apt brew cargo
      """)

  private static let declaringWords = Set(words: "const extends import let package using var")
  /// The elements of a page that markdown has no use for, or writes in its own way.
  private static let pageElements = Set(words: "h1 h2 h3 h4 button input label link meta title")

  /// Whether words come before any string, comment or code. More text cannot change a yes.
  static func isProse(_ line: ArraySlice<UInt8>) -> Bool {
    guard let first = line.first else { return false }
    if first >= 0x80 || line.has("**", at: line.startIndex) || line.has("##", at: line.startIndex) { return true }
    let head = line[..<(line.indices.first { endsWords(at: $0, in: line) } ?? line.endIndex)]
    // After a keyword, names with commas are a list of imports or variables.
    let listsNames = isKeyword(line.prefix { $0.isLetter })
    return Prose.hasRun(of: 3, in: head) { !isKeyword($0) && !(listsNames && $0.last == UInt8(ascii: ",")) }
  }

  /// Prose that no shell's command is: it starts as a sentence or a title does.
  static func isSentence(_ line: ArraySlice<UInt8>) -> Bool {
    let firstWord = line.prefix { $0.isLetter }
    let isShouted = firstWord.count > 1 && !firstWord.contains { $0.isLowercase }
    return line.first?.isLowercase == false && !isShouted && isProse(line)
  }

  static func isRule(_ line: ArraySlice<UInt8>) -> Bool {
    guard line.has("--", at: line.startIndex) || line.first ?? 0 >= 0x80 else { return false }
    let text = line.withoutEndSpace
    guard text.count >= ruleLength, let dash = ruleCharacters.first(where: { text.has($0, at: text.startIndex) }) else {
      return false
    }
    let size = dash.utf8CodeUnitCount
    let isEven = stride(from: text.startIndex, to: text.endIndex, by: size).allSatisfy { text.has(dash, at: $0) }
    return isEven && text.count >= ruleLength * size
  }

  static func isStatement(_ line: ArraySlice<UInt8>) -> Bool {
    let text = line.withoutEndSpace
    guard let first = text.first, let last = text.last else { return false }
    if first.isAny(of: "{})]@?") || opensLongString(text) || SourceCode.Language(startedBy: line) != nil { return true }
    if first == "#" { return text.dropFirst().first.map { $0.isLowercase || $0 == "[" } ?? false }
    let name = text.prefix { $0.isAlphanumeric || $0.isAny(of: "_.$") }
    guard !name.isEmpty, !first.isDigit else { return false }
    return isKeyword(name) || last.isAny(of: ";{") || isCallOrAssignment(text)
  }

  /// Whether it may be code that comes before the first sure line. Proofs have such lines too.
  static func mayLead(_ line: ArraySlice<UInt8>) -> Bool {
    let text = line.withoutEndSpace
    guard let first = text.first else { return false }
    if first == "<", text.last == UInt8(ascii: ">"),
      pageElements.contains(String(bytes: text.dropFirst().prefix { $0.isAlphanumeric }))
    {
      return true
    }
    guard first.isLetter || first.isAny(of: "_$") else {
      return isComment(text) || opensLongString(text) || first == "@"
    }
    guard isCallOrAssignment(text) || isDeclaration(text), text.last?.isAny(of: ".:") == false else { return false }
    return text.prefix { !$0.isAny(of: "\"'#") }.allSatisfy { $0 < 0x80 && $0 != "\\" } && !isProse(text)
  }

  static func isComment(_ line: ArraySlice<UInt8>) -> Bool {
    ["# ", "//", "/*", "-- ", "<!--", "' ", "% "].contains { line.has($0, at: line.startIndex) }
  }

  /// Whether it is code if a rule stands above it. By itself it would prove nothing.
  static func isCodeUnderRule(_ line: ArraySlice<UInt8>) -> Bool {
    let text = line.withoutEndSpace
    guard let first = text.first, let last = text.last, first < 0x80, !text.contains(anyOf: "`") else { return false }
    if first == "[" {
      return last == "]" && text.count > 4
        && text.dropFirst().dropLast().allSatisfy { $0.isLowercase || $0.isAny(of: "._-") }
    }
    if first == "<" { return last == ">" && !isComment(text) }
    if first == "#" { return text.dropFirst().first?.isLowercase == true }
    let word = text.prefix { $0.isAlphanumeric || $0 == "_" }
    guard !word.isEmpty, !first.isDigit else { return false }
    let isTitle = first.isLetter && !first.isLowercase && word.dropFirst().contains { $0.isLowercase }
    if openingWords.contains(String(bytes: word)), text.has(" ", at: word.endIndex), !last.isAny(of: ".:") {
      return !isTitle || text.contains(text: " As ") || text.contains(text: " Explicit") || hasCall(text)
    }
    guard !isProse(text), text.allSatisfy({ $0 < 0x80 }) else { return false }
    if isDeclaration(text), !last.isAny(of: ".:") { return true }
    let isBareCall = word.count > 3 && hasCall(text) && last == ")" && isCallOrAssignment(text)
    return last == "{" || (last == ";" && text.contains(anyOf: "(=.")) || (isBareCall && !text.contains(anyOf: "^"))
  }

  /// `let x = 1` may start a proof, so the name has to be longer.
  private static func isDeclaration(_ text: ArraySlice<UInt8>) -> Bool {
    let word = text.prefix { $0.isLowercase }
    guard text.has(" ", at: word.endIndex), declaringWords.contains(String(bytes: word)) else { return false }
    return text[(word.endIndex + 1)...].prefix { $0.isAlphanumeric || $0 == "_" }.count > 1
  }

  private static func isKeyword(_ word: ArraySlice<UInt8>) -> Bool { keywords.contains(String(bytes: word)) }

  /// At a string, a comment, a tag, or the bracket of a call.
  private static func endsWords(at index: Int, in line: ArraySlice<UInt8>) -> Bool {
    let followsName = index > line.startIndex && (line[index - 1].isAlphanumeric || line[index - 1] == "_")
    return line[index].isAny(of: "\"#/<%") || line[index].isAny(of: followsName ? "([" : "'")
  }

  private static func opensLongString(_ text: ArraySlice<UInt8>) -> Bool {
    text.has("\"\"\"", at: text.startIndex) || text.has("'''", at: text.startIndex)
  }

  private static func hasCall(_ text: ArraySlice<UInt8>) -> Bool {
    text.indices.dropFirst().contains { text[$0] == "(" && text[$0 - 1].isAlphanumeric }
  }

  private static func isCallOrAssignment(_ text: ArraySlice<UInt8>) -> Bool {
    var rest = text.drop { $0.isAlphanumeric || $0.isAny(of: "_.$") }
    guard let next = rest.first, let last = text.last else { return false }
    if next.isAny(of: "(["), rest.contains(anyOf: "#") || last.isAny(of: ")]([{,;") { return true }
    // `x[0] = 1`, `a, b = b, a` and `n: int = 0`.
    if next.isAny(of: "[,:") { return rest.contains(text: " = ") || rest.contains(text: " <- ") }
    rest = rest.drop { $0 == .space }
    return rest.prefix(2).contains(anyOf: "=") || rest.has("<- ", at: rest.startIndex)  // x += 1
  }
}
