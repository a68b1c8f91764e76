/// A line of a code or HTML block, without its line end.
public struct CodeLine: Hashable, Sendable {
  /// A growing line longer than this is kept in pieces, so that adding to it does not copy it.
  package static let wholeSize = 4096
  private static let pieceSize = 512

  private final class Head: Sendable {
    let pieces: SharedList<String>

    init(_ pieces: SharedList<String>) {
      self.pieces = pieces
    }
  }

  private var head: Head?
  private var tail: String

  init(_ text: String) {
    tail = text
  }

  /// - Complexity: O(1), but O(its length) for an unfinished line of several kilobytes.
  public var text: String { head.map { $0.pieces.joined() + tail } ?? tail }

  /// The last few hundred bytes, if this is an unfinished line of several kilobytes.
  package var recentText: String? {
    head.map {
      String(
        decoding: Array(($0.pieces.last ?? "").utf8.suffix(Self.pieceSize).drop(while: UTF8.isContinuation)),
        as: UTF8.self) + tail
    }
  }

  mutating func append(_ text: String) {
    tail += text
    guard tail.utf8.count > (head == nil ? Self.wholeSize : Self.pieceSize) else { return }
    var pieces = head?.pieces ?? SharedList()
    pieces.appendSealed(tail)
    (head, tail) = (Head(pieces), "")
  }

  public static func == (left: CodeLine, right: CodeLine) -> Bool {
    left.head === right.head ? left.tail == right.tail : left.text == right.text
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(text)
  }
}
