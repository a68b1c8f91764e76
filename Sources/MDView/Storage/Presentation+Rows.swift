import MDBytes
import StreamMarkdown

extension Presentation {
  /// The rows of all the messages, as of one update. A row costs the logarithm of their number to get.
  public struct Rows: RandomAccessCollection, Equatable, Sendable {
    private let earlier: Rope<MessageRows>
    private let last: SharedList<Row>
    private let highlights: Highlights

    /// Zero.
    public var startIndex: Int { 0 }
    /// The number of rows.
    public let endIndex: Int

    init(of messages: Rope<MessageRows>, highlights: Highlights) {
      earlier = messages.withoutTip
      last = messages.tip?.store.rows ?? SharedList()
      endIndex = messages.weight(before: messages.count).rowCount
      self.highlights = highlights
    }

    /// The row at an index.
    public subscript(index: Int) -> Row {
      precondition(indices.contains(index), "Index out of range")
      let (message, before) = earlier.locate { $0.rowCount > index }
      let rows = message < earlier.count ? earlier[message].store.rows : last
      return highlights.applied(to: rows[index - before.rowCount])
    }

    /// Compares them row by row.
    public static func == (left: Rows, right: Rows) -> Bool { left.count == right.count && left.elementsEqual(right) }
  }
}

/// How much of a presentation some messages take.
struct Extent: AdditiveArithmetic, Sendable {
  static let zero = Extent(rowCount: 0, length: 0)

  let rowCount: Int
  /// In the text storage.
  let length: Int

  static func + (left: Extent, right: Extent) -> Extent {
    Extent(rowCount: left.rowCount + right.rowCount, length: left.length + right.length)
  }

  static func - (left: Extent, right: Extent) -> Extent {
    Extent(rowCount: left.rowCount - right.rowCount, length: left.length - right.length)
  }
}
