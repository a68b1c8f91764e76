import MDBytes

/// A line of a code or HTML block, without its line end.
public struct CodeLine: Hashable, Sendable {
  /// A growing line longer than this is kept in pieces, so that adding to it does not copy it.
  package static let wholeSize = 4096
  private static let pieceSize = 512

  private var head: Boxed<SharedList<String>>?
  private var tail: String

  private var pieces: SharedList<String> { head?.wrappedValue ?? SharedList() }

  /// From its text, without a line end.
  public init(_ text: String) {
    tail = text
  }

  /// - Complexity: O(1), but O(its length) for an unfinished line of several kilobytes.
  public var text: String { isLong ? pieces.joined() + tail : tail }

  /// Whether this is an unfinished line of several kilobytes.
  package var isLong: Bool { head != nil }

  /// The whole line, or at least its first ``wholeSize`` bytes.
  package var start: String { pieces.first ?? tail }

  /// The last few hundred bytes, if the line is long.
  package var recentText: String? {
    pieces.last.map { String(bytes: $0.utf8.suffix(Self.pieceSize).drop(while: UTF8.isContinuation)) + tail }
  }

  /// What has been added since an earlier version of this line.
  package func text(after earlier: CodeLine) -> String {
    let text = pieces[earlier.pieces.endIndex...].joined() + tail
    return String(bytes: text.utf8.dropFirst(earlier.tail.utf8.count))
  }

  mutating func append(_ text: String) {
    tail += text
    guard tail.utf8.count > (isLong ? Self.pieceSize : Self.wholeSize) else { return }
    head = head ?? Boxed(wrappedValue: SharedList())
    head?.wrappedValue.appendSealed(tail)
    tail = ""
  }

  /// Compares what both hold.
  public static func == (left: CodeLine, right: CodeLine) -> Bool { left.text == right.text }

  /// Hashes a part of what equality compares.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(text)
  }
}
