import MDBytes

/// What the lexer needs to know of a language.
final class Language: Sendable {
  struct Traits: OptionSet {
    let rawValue: UInt8

    static let ignoresCase = Traits(rawValue: 1 << 0)
    /// A word before `(` is a function.
    static let calls = Traits(rawValue: 1 << 1)
    /// A capitalised word with a small letter in it is a type.
    static let capitalTypes = Traits(rawValue: 1 << 2)
    /// `<<END` starts a string that runs to a line with that word.
    static let hereDocuments = Traits(rawValue: 1 << 3)
    static let numbers = Traits(rawValue: 1 << 4)
    /// The first word is the name of a tag.
    static let tag = Traits(rawValue: 1 << 5)
    /// The first word of a command is a function, and a word that starts with `-` is a flag.
    static let commands = Traits(rawValue: 1 << 6)
    /// The first word of a line is an instruction.
    static let instructions = Traits(rawValue: 1 << 7)

    static let code: Traits = [.calls, .capitalTypes, .numbers]
  }

  /// What a byte may be.
  struct ByteRoles: OptionSet {
    let rawValue: UInt8

    static let word = ByteRoles(rawValue: 1 << 0)
    static let opensRegion = ByteRoles(rawValue: 1 << 1)
    static let opensHereDocument = ByteRoles(rawValue: 1 << 2)
  }

  private static let usualRoles: [ByteRoles] = (UInt8.min...UInt8.max).map {
    $0.isAlphanumeric || $0 == "_" || $0 >= 0x80 ? .word : $0 == "<" ? .opensHereDocument : []
  }

  let regions: [Region]
  /// Of each region's opener.
  let firstBytes: [UInt8]
  let traits: Traits
  /// A word or string before this byte is a key.
  let keySeparator: UInt8?
  /// For each byte.
  private let byteRoles: [ByteRoles]
  private let words: WordTable<CodeToken.Kind>

  /// - Parameters:
  ///   - regions: Tried in order, so a longer opener comes before its prefix.
  ///   - wordBytes: What words hold besides letters, digits and `_`.
  // It would be copied into the initialiser of each language.
  @inline(never) init(
    _ regions: [Region], _ traits: Traits = .code, keywords: String = "", types: String = "", wordBytes: String = "",
    keysBefore separator: Unicode.Scalar? = nil
  ) {
    self.regions = regions
    firstBytes = regions.map { $0.opener[0] }
    self.traits = traits
    keySeparator = separator.map(UInt8.init(ascii:))
    var roles = Self.usualRoles
    for byte in firstBytes { roles[Int(byte)].insert(.opensRegion) }
    for byte in wordBytes.utf8 { roles[Int(byte)].insert(.word) }
    byteRoles = roles
    words = WordTable([(keywords, .keyword), (types, .type)], ignoresCase: traits.contains(.ignoresCase))
  }

  func roles(of byte: UInt8) -> ByteRoles { byteRoles[Int(byte)] }

  func indexOfNextToken(in line: Bytes, from start: Int) -> Int {
    byteRoles.withUnsafeBufferPointer { roles in line.skipping(from: start) { roles[Int($0)].isEmpty } }
  }

  func endOfWord(in line: Bytes, from start: Int) -> Int {
    byteRoles.withUnsafeBufferPointer { roles in line.skipping(from: start) { roles[Int($0)].contains(.word) } }
  }

  func kind(of word: Bytes) -> CodeToken.Kind? { words[word] }
}
