import MDChat
import StreamMarkdown

extension Presentation {
  /// What a text storage needs to know of a row to style its paragraph.
  public struct Format: Hashable, Sendable {
    /// The kinds of ``Row/Content``.
    @nonexhaustive
    public enum Role: String, Hashable, Sendable {
      case paragraph, heading, code, tableHeader, tableRow, formula, image, rule, title, toolCall, card, source, handoff
      case attachment, note, block, status
    }

    /// What kind of row it is.
    public fileprivate(set) var role = Role.paragraph
    /// Set for a heading.
    public fileprivate(set) var headingLevel: Int?
    /// That of the code block around it.
    public fileprivate(set) var language: String?
    /// One for each column of a table.
    public fileprivate(set) var alignments: [Block.Table.Alignment?] = []
    /// How many items lie around it.
    public fileprivate(set) var listDepth = 0
    /// An alert counts as a quote, and so does the work of a subagent.
    public fileprivate(set) var quoteDepth = 0
    /// The innermost alert that it lies in.
    public fileprivate(set) var alert: Block.Alert?
    /// Whether it is part of the model's reasoning.
    public fileprivate(set) var isReasoning = false
    /// Whether it tells of a failure: that of a reply, of a prompt or of a tool.
    public fileprivate(set) var isFailure = false
    /// Nil for the user.
    public fileprivate(set) var author: Reply.Author? = .model
    /// The direction of its paragraph.
    public fileprivate(set) var isRightToLeft = false
    /// Whether space belongs above it.
    public fileprivate(set) var followsGap = false
    /// Whether its text starts with a marker and a tab, which hang in its indent.
    public fileprivate(set) var hasMarker = false
  }
}

extension Row {
  /// All that styles its paragraph.
  public var format: Presentation.Format {
    var format = Presentation.Format(role: content.role, isRightToLeft: isRightToLeft, followsGap: followsGap)
    format.hasMarker = marker != nil
    format.isFailure = content.isFailure
    if case .heading(let level) = content { format.headingLevel = level }
    for container in containers {
      switch container.kind {
      case .quote: format.quoteDepth += 1
      case .alert(let alert):
        format.quoteDepth += 1
        format.alert = alert
      case .item: format.listDepth += 1
      case .code(let language): format.language = language
      case .table(let alignments): format.alignments = alignments
      case .reasoning: format.isReasoning = true
      case .user: format.author = nil
      case .author(let author):
        format.author = author
        if author.isSubagent { format.quoteDepth += 1 }
      case .list, .sources: break
      }
    }
    return format
  }
}

extension Row.Content {
  /// Whether a later version of its row takes the place of the earlier, and does not add to it.
  var isReplacedWhole: Bool { role == .card || role == .toolCall || role == .status }

  fileprivate var isFailure: Bool {
    switch self {
    case .status(_, let failure): failure != nil
    case .delivery(let delivery): delivery == .failed
    case .toolCall(let call): call.result?.isError == true
    default: false
    }
  }

  var role: Presentation.Format.Role {
    switch self {
    case .paragraph: .paragraph
    case .heading: .heading
    case .codeHeader, .codeLine: .code
    case .tableRow(let isHeader): isHeader ? .tableHeader : .tableRow
    case .formula: .formula
    case .image: .image
    case .rule: .rule
    case .title: .title
    case .toolCall: .toolCall
    case .card: .card
    case .attachment: .attachment
    case .source: .source
    case .handoff: .handoff
    case .note: .note
    case .block: .block
    case .status, .delivery: .status
    }
  }
}
