/// Looks up the words of some fixed lists by their bytes.
///
/// A dictionary of strings would cost more to build than a short answer costs to render.
@usableFromInline
package struct WordTable<Value: Sendable>: Sendable {
  @usableFromInline let index: WordIndex
  @usableFromInline let values: [Value]

  /// - Parameters:
  ///   - lists: Words with white space between them, and what they stand for. A word's first list counts.
  ///   - isPaired: Whether every second word is no key, but the partner of the one before it.
  @inlinable package init(_ lists: [(words: String, value: Value)], ignoresCase: Bool = false, isPaired: Bool = false) {
    index = WordIndex(lists.map { $0.words }, ignoresCase: ignoresCase, isPaired: isPaired)
    values = lists.map { $0.value }
  }

  @inlinable package subscript(word: Bytes) -> Value? { index.entry(of: word).map { values[$0.list] } }

  /// For a paired table.
  @inlinable package func partner(of word: Bytes) -> (word: String, value: Value)? {
    index.entry(of: word).map { (index.word(after: $0.end), values[$0.list]) }
  }
}

/// A hash table of where each word stands in its lists.
@usableFromInline
final class WordIndex: Sendable {
  private struct Slot {
    var start: Int32 = 0
    /// Zero in a free slot.
    var count: Int16 = 0
    var list: Int16 = 0
  }

  /// All the lists, one after another.
  private let text: ByteBuffer
  /// Their number is a power of two.
  private let slots: [Slot]
  private let ignoresCase: Bool

  @usableFromInline init(_ lists: [String], ignoresCase: Bool, isPaired: Bool) {
    var text = ByteBuffer()
    var entries: [Slot] = []
    for (number, list) in lists.enumerated() {
      var start = text.count
      text.append(list)
      text.append(.space)
      text.withBytes { text in
        while let word = Self.nextWord(in: text, from: start) {
          entries.append(Slot(start: Int32(word.lowerBound), count: Int16(word.count), list: Int16(number)))
          start = (isPaired ? Self.nextWord(in: text, from: word.upperBound) ?? word : word).upperBound
        }
      }
    }
    // At least half of the slots stay free.
    var slots = [Slot](repeating: Slot(), count: 2 << (Int.bitWidth - entries.count.leadingZeroBitCount))
    text.withBytes { text in
      for entry in entries {
        var place = Self.hash(text.part(Int(entry.start)..<Int(entry.start) + Int(entry.count))) & (slots.count - 1)
        while slots[place].count != 0 { place = (place + 1) & (slots.count - 1) }
        slots[place] = entry
      }
    }
    self.text = text
    self.slots = slots
    self.ignoresCase = ignoresCase
  }

  /// The number of the word's list, and where the word ends.
  @usableFromInline func entry(of word: Bytes) -> (list: Int, end: Int)? {
    guard !word.isEmpty else { return nil }
    var place = Self.hash(word) & (slots.count - 1)
    while slots[place].count != 0 {
      let slot = slots[place]
      if Int(slot.count) == word.count, stands(word, at: Int(slot.start)) {
        return (Int(slot.list), Int(slot.start) + word.count)
      }
      place = (place + 1) & (slots.count - 1)
    }
    return nil
  }

  @usableFromInline func word(after end: Int) -> String {
    text.withBytes { text in Self.nextWord(in: text, from: end).map { String(valid: text.part($0)) } ?? "" }
  }

  private func stands(_ word: Bytes, at start: Int) -> Bool {
    text.withBytes { text in
      let known = text.part(start..<start + word.count)
      return ignoresCase ? known.elementsEqual(word) { $0.uppercased == $1.uppercased } : known.hasSameBytes(as: word)
    }
  }

  @inline(__always) private static func nextWord(in text: Bytes, from start: Int) -> Range<Int>? {
    let first = text.skipping(from: start) { $0 <= .space }
    return first < text.count ? first..<text.skipping(from: first) { $0 > .space } : nil
  }

  /// Of its length and three of its bytes, whatever their case.
  @inline(__always) private static func hash(_ word: Bytes) -> Int {
    let letters = [word[0], word[word.count / 2], word[word.count - 1]]
    return letters.reduce(word.count) { $0 &* 37 &+ Int($1 & 0x1F) }
  }
}
