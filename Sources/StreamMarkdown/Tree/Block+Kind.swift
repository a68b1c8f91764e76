import MDBytes

extension Block {
  /// What a block is. Later versions add cases, so a `switch` needs `@unknown default`.
  @nonexhaustive
  public enum Kind: Hashable, Sendable {
    /// Holds ``Block/inlines``.
    case paragraph
    /// Holds ``Block/inlines``. The level runs from 1 to 6.
    case heading(level: Int)
    /// Holds ``Block/lines``.
    case code(Code)
    /// Holds ``Block/lines`` of raw, untrusted HTML.
    case html
    case thematicBreak
    /// Holds ``Block/children``.
    case quote
    /// Holds ``Block/children``. The tag that opens it, such as `[!NOTE]`, is not among them.
    case alert(Alert)
    /// Holds ``Block/children``. The first is its summary, which still shows while the others are folded away.
    case details(isOpen: Bool)
    /// Holds items as its ``Block/children``.
    case list(List)
    /// Holds ``Block/children``.
    case item(Item)
    /// Holds rows as its ``Block/children``. The first is the header.
    case table(Table)
    /// Holds one cell for each column as its ``Block/children``.
    case row
    /// Holds ``Block/inlines``.
    case cell
  }

  /// GitHub's five kinds of callout.
  @nonexhaustive
  public enum Alert: String, CaseIterable, Hashable, Sendable {
    case note, tip, important, warning, caution
  }

  /// What a code block's fence says.
  public struct Code: Hashable, Sendable {
    /// What follows the opening fence.
    public let info: String

    /// Takes each value as it is.
    public init(info: String) {
      self.info = info
    }

    /// The first word of ``info``.
    public var language: String? {
      info.isEmpty ? nil : String(bytes: info.utf8.prefix { !$0.isWhitespace })
    }
  }

  /// What holds for a whole list.
  public struct List: Hashable, Sendable {
    /// The number of the first item, or nil in a bulleted list.
    public let start: Int?
    /// Whether no blank line parts the items or their blocks. An open list may turn loose, but never back.
    public internal(set) var isTight: Bool

    /// With no start, it has bullets.
    public init(start: Int? = nil, isTight: Bool = true) {
      self.start = start
      self.isTight = isTight
    }
  }

  /// An item's box and number.
  public struct Item: Hashable, Sendable {
    /// The state of a task's box, or nil if the item has none.
    public let isChecked: Bool?
    /// The number to show, or nil in a bulleted list.
    public internal(set) var number: Int?
    /// Whether that was counted on from the item before, and not written.
    var isCounted = false

    /// Takes each value as it is.
    public init(isChecked: Bool? = nil, number: Int? = nil) {
      self.isChecked = isChecked
      self.number = number
    }
  }

  /// What holds for a whole table.
  public struct Table: Hashable, Sendable {
    /// Where a column's text stands.
    public enum Alignment: Hashable, Sendable {
      case left, center, right

      package var name: String { self == .left ? "left" : self == .center ? "center" : "right" }
    }

    /// One entry for each column; nil where the table states no alignment.
    public let alignments: [Alignment?]

    /// With one alignment, or nil, for each column.
    public init(alignments: [Alignment?]) {
      self.alignments = alignments
    }
  }
}

/// These are cheaper than `==`, which copies both sides.
extension Block.Kind {
  @inlinable package var isParagraph: Bool {
    if case .paragraph = self { true } else { false }
  }

  @inlinable package var isRow: Bool {
    if case .row = self { true } else { false }
  }

  @inlinable package var isCell: Bool {
    if case .cell = self { true } else { false }
  }

  var isItem: Bool {
    if case .item = self { true } else { false }
  }

  var isQuote: Bool {
    switch self {
    case .quote, .alert, .details: true
    default: false
    }
  }

  var isTable: Bool {
    if case .table = self { true } else { false }
  }
}
