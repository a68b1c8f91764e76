/// A line of a code or HTML block, without its line end.
public struct CodeLine: Hashable, Sendable {
  /// A growing line longer than this is kept in pieces, so that adding to it does not copy it.
  package static let wholeSize = 4096
  private static let pieceSize = 512

  private final class Head: Sendable {
    let pieces: SharedList<String>
    /// The head that the line first had, which tells its versions from any other line.
    let first: Head?

    init(_ pieces: SharedList<String>, first: Head?) {
      self.pieces = pieces
      self.first = first
    }
  }

  private var head: Head?
  private var tail: String

  private var origin: Head? { head?.first ?? head }

  init(_ text: String) {
    tail = text
  }

  /// - Complexity: O(1), but O(its length) for an unfinished line of several kilobytes.
  public var text: String { head.map { $0.pieces.joined() + tail } ?? tail }

  /// Whether this is an unfinished line of several kilobytes.
  package var isLong: Bool { head != nil }

  /// The whole line, or at least its first ``wholeSize`` bytes.
  package var start: String { head?.pieces.first ?? tail }

  /// The last few hundred bytes, if this is an unfinished line of several kilobytes.
  package var recentText: String? {
    head.map {
      String(
        decoding: Array(($0.pieces.last ?? "").utf8.suffix(Self.pieceSize).drop(while: UTF8.isContinuation)),
        as: UTF8.self) + tail
    }
  }

  /// What has been added since `earlier`, if that is this very line and was already long.
  package func text(after earlier: CodeLine) -> String? {
    guard let head, let old = earlier.head, origin === earlier.origin else { return nil }
    let text = head.pieces[old.pieces.endIndex...].joined() + tail
    return String(decoding: Array(text.utf8.dropFirst(earlier.tail.utf8.count)), as: UTF8.self)
  }

  mutating func append(_ text: String) {
    tail += text
    guard tail.utf8.count > (head == nil ? Self.wholeSize : Self.pieceSize) else { return }
    var pieces = head?.pieces ?? SharedList()
    pieces.appendSealed(tail)
    head = Head(pieces, first: origin)
    tail = ""
  }

  public static func == (left: CodeLine, right: CodeLine) -> Bool {
    left.head === right.head ? left.tail == right.tail : left.text == right.text
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(text)
  }
}
