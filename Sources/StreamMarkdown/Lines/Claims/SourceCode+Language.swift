import MDBytes

extension SourceCode {
  /// As a fence would label it.
  enum Language: String, Sendable {
    case python, javascript, rust, cpp, shell, html, xml, php, latex, swift, ruby, perl, r, css
    case unknown = ""

    var isMarkup: Bool { self == .html || self == .xml || self == .latex }

    /// What the first line of a program starts with, or a rule above it.
    static let starts = "-─/\"'%_.[$<#\\@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    /// A longer line starts nothing.
    private static let lineLimit = 300
    private static let elements = Set(words: "html head body ul ol table form nav script style svg template select")
    private static let interpreters: [(StaticString, Language)] = [
      ("python", .python), ("node", .javascript), ("ruby", .ruby), ("perl", .perl), ("php", .php), ("swift", .swift),
    ]
    private static let appleModules = Set(
      words: "SwiftUI Foundation UIKit AppKit Cocoa Combine XCTest SwiftData CoreData")
    private static let suites = Set(words: "if for while with")
    private static let declarations = Set(
      words:
        "class struct enum interface impl trait namespace public private static export pub typedef type")

    /// Nil unless the line is one that prose does not have.
    init?(startedBy line: ArraySlice<UInt8>) {
      let text = line.withoutEndSpace
      guard let first = text.first, text.count < Self.lineLimit else { return nil }
      let found: Language? =
        switch first {
        case "<": Self.markup(text)
        case "#", "\\": Self.directive(text) ?? Self.selector(text)
        case ".": Self.selector(text)
        case _ where first.isLowercase || first == "@": Self.python(text) ?? Self.braced(text) ?? Self.r(text)
        case _ where first.isLetter && text.has(") {", at: text.endIndex - 3): Self.braced(text)
        default: nil
        }
      guard let found, !text.contains(anyOf: "`"), !CodeLook.isProse(text) else { return nil }
      self = found
    }

    private static func markup(_ text: ArraySlice<UInt8>) -> Language? {
      let name = String(bytes: text.dropFirst().prefix { $0.isLetter || $0.isAny(of: "!?") }).lowercased()
      if name == "?php" { return .php }
      guard text.last == UInt8(ascii: ">"), text.count(where: { $0 == "<" }) == 1 else { return nil }
      if name == "?xml" { return .xml }
      return name == "!doctype" || elements.contains(name) ? .html : nil
    }

    private static func directive(_ text: ArraySlice<UInt8>) -> Language? {
      let start = text.startIndex
      if text.has("#include", at: start), text.last?.isAny(of: ">\"") == true { return .cpp }
      if text.has("#!/", at: start) { return interpreters.first { text.contains(text: $0.0) }?.1 ?? .shell }
      return text.has("\\documentclass", at: start) && text.last == UInt8(ascii: "}") ? .latex : nil
    }

    /// `.card:hover {`
    private static func selector(_ text: ArraySlice<UInt8>) -> Language? {
      let isSelector = text.first != UInt8(ascii: "\\") && text.dropFirst().first?.isLowercase == true
      return isSelector && text.has(" {", at: text.endIndex - 2) ? .css : nil
    }

    /// `fit <- lm(y ~ x)`. Pseudocode has the arrow too, but its names are a letter long.
    private static func r(_ text: ArraySlice<UInt8>) -> Language? {
      let name = text.prefix { $0.isAlphanumeric || $0.isAny(of: "._$") }
      let arrow = text[name.endIndex...].prefix { $0 == .space }.endIndex
      guard name.count > 1, text.has("<- ", at: arrow) else { return nil }
      let function = text[(arrow + 3)...].prefix { $0.isAlphanumeric || $0.isAny(of: "._:") }
      return function.count > 1 && text.has("(", at: function.endIndex) ? .r : nil
    }

    private static func python(_ text: ArraySlice<UInt8>) -> Language? {
      let code = text.prefix { $0 != "#" }.withoutEndSpace
      let words = code.split(separator: .space).drop { ["async", "static"].contains(String(bytes: $0)) }
      guard let first = words.first, let last = code.last else { return nil }
      let name = words.dropFirst().first ?? []
      let opensSuite = last == ":"
      let isAlone = words.count == 2
      // Most lines start with no keyword, and need none of these.
      var takesArguments: Bool { name.dropFirst().contains(anyOf: "(") }
      var isTypeName: Bool { name.first?.isLowercase == false && (isAlone || name.contains(anyOf: "(")) }
      var isRenamed: Bool { words.count == 4 && code.contains(text: " as ") }
      var isDecoratorOrPrint: Bool {
        first.has("print(", at: first.startIndex)
          || (first.has("@", at: first.startIndex) && first.contains(anyOf: "("))
      }
      var listsModules: Bool { words.dropFirst().dropLast().allSatisfy { $0.last == UInt8(ascii: ",") } }
      let isFound =
        switch String(bytes: first) {
        case "def": takesArguments && last.isAny(of: ":(,")
        case "func": takesArguments && opensSuite
        case "class": opensSuite && isTypeName
        case "import": isModule(words.last ?? []) && words.count > 1 && (listsModules || isRenamed)
        case "from": isModule(name) && words.dropFirst(2).first?.elementsEqual("import".utf8) == true && last != "."
        case "try:": words.count == 1
        case let word where suites.contains(word): opensSuite && hasCodeSigns(code.dropLast(), isLoop: word == "for")
        case _ where name.elementsEqual("=".utf8): code.contains(text: " = \"\"\"") || code.contains(text: " = f\"\"\"")
        default: isDecoratorOrPrint && last == ")"
        }
      guard isFound else { return nil }
      return appleModules.contains(String(bytes: name)) ? .swift : .python
    }

    private static func isModule(_ name: ArraySlice<UInt8>) -> Bool {
      name.last?.isAlphanumeric == true && name.allSatisfy { $0.isAlphanumeric || $0.isAny(of: "._") }
    }

    /// `if x > 0:` and `for n in N:` are also how a proof is written.
    private static func hasCodeSigns(_ text: ArraySlice<UInt8>, isLoop: Bool) -> Bool {
      guard text.allSatisfy({ $0 < 0x80 && !$0.isAny(of: "$\\") }), !isLoop || text.contains(text: " in ") else {
        return false
      }
      let hasCall = text.indices.dropFirst(3).contains {
        text[$0].isAny(of: "([") && text[$0 - 3..<$0].allSatisfy { $0.isLetter || $0 == "_" }
      }
      let loopsOverVariable = isLoop && text.split(separator: .space).count == 4 && text.last?.isLowercase == true
      let hasOperator = text.contains(text: "==") || text.contains(text: "()")
      return hasCall || hasOperator || loopsOverVariable
    }

    private static func braced(_ text: ArraySlice<UInt8>) -> Language? {
      guard let last = text.last, last.isAny(of: "{;([") || text.contains(text: "{ ") else { return nil }
      let words = text.split(separator: .space)
      let keyword = String(bytes: words[0])
      let name = words.dropFirst().first ?? []
      switch keyword {
      case "function": return name.contains(anyOf: "(<") ? .javascript : nil
      case "fn": return name.contains(anyOf: "(<") ? .rust : nil
      case "const": return text.contains(text: " = ") ? .javascript : nil
      case "use": return last == ";" && name.contains(text: "::") ? .rust : nil
      case "import": return last == ";" ? .unknown : nil
      default:
        let isAssignment = words.count == 3 && name.elementsEqual("=".utf8) && last != ";"
        let hasHeader = text.contains(anyOf: ")") || text.has("\" {", at: text.endIndex - 3)
        let opensBody = last == "{" && (hasHeader || declarations.contains(keyword))
        return (isAssignment || opensBody) && !text.contains(anyOf: "$\\") ? .unknown : nil
      }
    }
  }
}
