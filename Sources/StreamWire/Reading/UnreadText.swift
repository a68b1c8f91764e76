import MDBytes
import MDJSON

/// Adds up the strings that no reader took, by where they lie, so that a format which we do not know loses no answer
/// in silence.
struct UnreadText: Sendable {
  struct Place: Sendable {
    /// It has `*` for an index that differs from one string to another.
    var pointer: String
    var size = 0
    /// Whether it has held more than single words of ASCII.
    var hasProse = false

    /// Whether it lies within a message, and not among the notes that a server puts beside one.
    var isInMessage: Bool {
      pointer.split(separator: "/").dropLast().contains {
        ["content", "parts", "delta", "message", "item", "part"].contains($0)
      }
    }
  }

  private static let placeLimit = 256
  /// What lies under a key with a word that starts so, or in an object with one in its type, is no answer.
  private static let otherMatters = Set(
    words: """
      tool function call argument reason think thought signature citation annotation search source ground logprob usage
      metadata filter safety prompt input instruction error history setting compaction image inline code ping related
      finish description
      """)
  /// A key whose last word is one of these holds a label.
  private static let labels = Set(
    words: """
      id ids uuid type subtype kind name model role author from status state object event mode phase method jsonrpc version
      provider tier fingerprint format url uri path cwd sequence word obfuscation p
      """)

  private(set) var size = 0
  /// By their pointers, with `*` for every index.
  private var indices: [String: Int] = [:]
  private var places: [Place] = []

  /// The place with the most text. Prose goes before single words.
  var heaviest: Place? {
    places.max { $0.hasProse == $1.hasProse ? $0.size < $1.size : $1.hasProse }
  }

  /// - Parameter taken: Where the strings start that have been read.
  mutating func add(_ event: JSON, but taken: [Int]) {
    add(event, at: "", like: "", but: taken)
  }

  private mutating func add(_ value: JSON, at pointer: String, like pattern: String, but taken: [Int]) {
    if value.isString, !taken.contains(value.range.lowerBound) { add(string: value, at: pointer, like: pattern) }
    for (index, element) in value.elements.enumerated() {
      add(element, at: "\(pointer)/\(index)", like: pattern + "/*", but: taken)
    }
    guard value.isObject, !Self.isOtherMatter(value) else { return }
    for (key, member) in value.members where Self.mayHoldText(member, under: key) {
      let step = "/" + JSONPointer.escaped(key)
      add(member, at: pointer + step, like: pattern + step, but: taken)
    }
  }

  private mutating func add(string: JSON, at pointer: String, like pattern: String) {
    var text: [UInt8] = []
    string.appendString(to: &text)
    let isProse = text.contains { $0 == .space || $0 >= 0x80 }
    let isCipher = !isProse && text.count >= 16 && text.contains { $0.isDigit }
    guard !isCipher, !text.allSatisfy({ $0.isWhitespace }) else { return }
    size += text.count
    if indices[pattern] == nil, places.count < Self.placeLimit {
      indices[pattern] = places.count
      places.append(Place(pointer: pointer))
    }
    guard let index = indices[pattern] else { return }
    places[index].size += text.count
    if isProse { places[index].hasProse = true }
    if places[index].pointer != pointer { places[index].pointer = pattern }
  }

  private static func mayHoldText(_ value: JSON, under key: String) -> Bool {
    guard value.isObject || value.isArray || (value.isString && !value.range.isEmpty) else { return false }
    let isLabel = value.isString && labels.contains(words(of: key).last ?? "")
    return !isLabel && !namesOtherMatter(key)
  }

  private static func isOtherMatter(_ object: JSON) -> Bool {
    let isEcho = ["user", "human", "system", "developer", "tool"].contains(object["role"].or(object["type"]).string)
    return isEcho || namesOtherMatter(object["type"].string ?? "")
  }

  private static func namesOtherMatter(_ name: String) -> Bool {
    words(of: name).contains { word in otherMatters.contains { word.hasPrefix($0) } }
  }

  /// Those of `snake_case` or `camelCase`, in lower case.
  private static func words(of name: String) -> [String] {
    var spaced: [UInt8] = []
    for byte in name.utf8 {
      if byte.isLetter, !byte.isLowercase, spaced.last?.isLowercase == true { spaced.append(.space) }
      spaced.append(byte)
    }
    return spaced.split { !$0.isAlphanumeric }.map { String(bytes: $0).folded }
  }
}
