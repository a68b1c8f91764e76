import MDBytes
import StreamMarkdown

/// Finds each run in the source of its leaf. cmark's own inline positions are wrong after a leaf's first line.
enum SourceAligner {
  /// How much markup may lie between two bytes of text: an entity, a tag, a line's prefix.
  private static let gapLimit = 256

  /// A run that is not found keeps the range that it has.
  static func align(_ runs: inout [Run], with source: Slice<Bytes>, of block: Block) {
    var position = source.startIndex
    if case .code = block.kind, source.has("```", at: position) || source.has("~~~", at: position) {
      position = source.skipping(from: position) { !$0.isLineEnd }
    }
    for index in runs.indices {
      if index > 0, runs[index - 1].link != nil, runs[index].link != runs[index - 1].link {
        position = afterLinkTarget(at: position, in: source)
      }
      guard let range = (runs[index].tex ?? runs[index].text).withBytes({ find($0, in: source[position...]) }) else {
        continue
      }
      (runs[index].sourceRange, position) = (range, range.upperBound)
    }
  }

  private static func find(_ text: Bytes, in source: Slice<Bytes>) -> Range<
    Int
  >? {
    if let start = source.indices.prefix(gapLimit).first(where: { source[$0...].starts(with: text) }) {
      return start..<start + text.count
    }
    // Escapes and prefixes add bytes to the source, and an entity stands for bytes that it does not hold.
    var range: Range<Int>?
    for byte in text
    where byte.isAlphanumeric || byte.isPunctuation
      || source.has("&", at: range?.upperBound ?? source.startIndex) == false
    {
      let rest = source[(range?.upperBound ?? source.startIndex)...].prefix(gapLimit)
      if let found = rest.firstIndex(of: byte) { range = (range?.lowerBound ?? found)..<found + 1 }
    }
    return range
  }

  private static func afterLinkTarget(at position: Int, in source: Slice<Bytes>) -> Int {
    let bracket = source.skipping(from: position) { $0.isAny(of: "*_~`") }
    guard source.has("](", at: bracket) || source.has("][", at: bracket) else { return position }
    let closer: Unicode.Scalar = source[bracket + 1] == "(" ? ")" : "]"
    return min(source.endIndex, source.skipping(from: bracket + 2) { $0 != closer } + 1)
  }
}
