import MDBytes

/// A line of a code or HTML block, without its line end.
public struct CodeLine: Hashable, Sendable {
  /// A growing line longer than this is kept in pieces, so that adding to it does not copy it.
  package static let wholeSize = 4096
  private static let pieceSize = 512

  private struct Head {
    var pieces = SharedList<String>()
    var count = 0
  }

  private var head: Boxed<Head>?
  private var tail: String

  private var pieces: SharedList<String> { head?.wrappedValue.pieces ?? SharedList() }
  private var headCount: Int { head?.wrappedValue.count ?? 0 }

  /// From its text, without a line end.
  public init(_ text: String) {
    tail = text
  }

  /// - Complexity: O(1), but O(its length) for an unfinished line of several kilobytes.
  public var text: String { isLong ? pieces.joined() + tail : tail }

  private var isLong: Bool { head != nil }

  /// The whole line, or at least its first ``wholeSize`` bytes.
  package var start: String { pieces.first ?? tail }

  /// In UTF-8.
  package var count: Int { headCount + tail.utf8.count }

  /// Lends its bytes from `offset` on, in one piece or several.
  ///
  /// - Complexity: O(those bytes).
  package func forEachPiece(from offset: Int, _ body: (Bytes) -> Void) {
    let pieces = pieces
    var first = pieces.endIndex
    var start = headCount
    while start > offset {
      first -= 1
      start -= pieces[first].utf8.count
    }
    for index in first...pieces.endIndex {
      let piece = pieces.element(at: index) ?? tail
      piece.withBytes { body($0.part(max(0, offset - start)...)) }
      start += piece.utf8.count
    }
  }

  mutating func append(_ text: String) {
    tail += text
    guard tail.utf8.count > (isLong ? Self.pieceSize : Self.wholeSize) else { return }
    head = head ?? Boxed(wrappedValue: Head())
    head?.wrappedValue.pieces.appendSealed(tail)
    head?.wrappedValue.count += tail.utf8.count
    tail = ""
  }

  /// Compares what both hold.
  public static func == (left: CodeLine, right: CodeLine) -> Bool { left.text == right.text }

  /// Hashes a part of what equality compares.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(text)
  }
}
