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

  let regions: [Region]
  /// Of each region's opener.
  let firstBytes: [UInt8]
  let traits: Traits
  /// A word or string before this byte is a key.
  let keySeparator: UInt8?
  /// For each byte, whether it may start a region and whether it may be part of a word.
  let startsRegion: [Bool]
  let isWordByte: [Bool]
  /// The hashes of the known words, sorted, and their kinds.
  private let hashes: [UInt64]
  private let kinds: [CodeToken.Kind]

  /// - Parameters:
  ///   - regions: Tried in order, so a longer opener comes before its prefix.
  ///   - wordBytes: What words hold besides letters, digits and `_`.
  init(
    _ regions: [Region], _ traits: Traits = .code, keywords: String = "", types: String = "", wordBytes: String = "",
    keysBefore separator: Unicode.Scalar? = nil
  ) {
    self.regions = regions
    firstBytes = regions.map { $0.opener[0] }
    self.traits = traits
    keySeparator = separator.map(UInt8.init(ascii:))
    var starts = [Bool](repeating: false, count: 256)
    for region in regions { starts[Int(region.opener[0])] = true }
    startsRegion = starts
    var word = (UInt8.min...UInt8.max).map { $0.isAlphanumeric || $0 == "_" || $0 >= 0x80 }
    for byte in wordBytes.utf8 { word[Int(byte)] = true }
    isWordByte = word
    let words = [(keywords, CodeToken.Kind.keyword), (types, .type)].flatMap { list, kind in
      Array(list.utf8).split { $0.isWhitespace }.map { (Self.hash($0, traits: traits), kind) }
    }.sorted { $0.0 < $1.0 }
    hashes = words.map { $0.0 }
    kinds = words.map { $0.1 }
  }

  func indexOfNextToken(in line: Bytes, from start: Int) -> Int {
    line.skipping(from: start) { !isWordByte[Int($0)] && !startsRegion[Int($0)] && $0 != "<" }
  }

  func kind(of word: Slice<Bytes>) -> CodeToken.Kind? {
    let hash = Self.hash(word, traits: traits)
    var low = 0
    var high = hashes.count
    while low < high {
      let middle = (low + high) / 2
      if hashes[middle] < hash { low = middle + 1 } else { high = middle }
    }
    return low < hashes.count && hashes[low] == hash ? kinds[low] : nil
  }

  /// FNV-1a. A collision would only colour a word.
  private static func hash(_ word: some Sequence<UInt8>, traits: Traits) -> UInt64 {
    let folds = traits.contains(.ignoresCase)
    return word.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64(folds ? $1.uppercased : $1)) &* 0x100_0000_01B3 }
  }
}
