import MDBytes
import MDChat
import MDDiagram
import MDRender
import StreamMarkdown
import StreamWire

// The public types are nested, so that their names clash with no toolkit's.
typealias Row = Presentation.Row
typealias Container = Presentation.Container

extension Presentation {
  /// One thing in a lazy stack, and one paragraph in a text storage. Copying it costs two references.
  public struct Row: Identifiable, Sendable {
    /// Unique within a conversation, and the same while the row grows.
    public struct ID: Hashable, Sendable {
      /// The id of its reply or prompt.
      public let message: String
      let part: Int
      var block: Block.ID?
      /// Among the rows of its block.
      var ordinal = 0
    }

    /// How far a row has come.
    @nonexhaustive
    public enum State: Hashable, Sendable {
      case growing, complete
      /// The reply was stopped, or failed, within it.
      case cutOff
    }

    /// What a row is. Later versions add cases, so a `switch` needs a `default`, which can show the ``Row/runs``.
    @nonexhaustive
    public enum Content: Hashable, Sendable {
      case paragraph
      case heading(level: Int)
      /// Comes before the lines of a code block, has no runs, and has the state of the whole block.
      case codeHeader(language: String?)
      /// It counts from 1.
      case codeLine(number: Int)
      /// See ``Row/cells``.
      case tableRow(isHeader: Bool)
      /// A display formula.
      case formula(Inline.Math)
      /// An image that the address policy lets load. Its runs describe it.
      case image(address: String)
      case rule
      /// Names the container that it opens: an alert, reasoning, a person, the sources.
      case title
      /// Its runs are a line that sums it up.
      case toolCall(Reply.ToolCall)
      /// Its runs are the card as text.
      case card(Card)
      case attachment(WireEvent.Attachment)
      case source(WireEvent.Source)
      case handoff(WireEvent.Handoff)
      /// A quiet line about the run, such as a retry.
      case note
      /// A block that ``Options/keepsWhole`` has asked for.
      case block(Block)
      /// Ends each reply of a conversation. It has no runs if the reply has finished.
      ///
      /// While another version of the reply is asked for, and if that fails, it is the status of that request.
      case status(Reply.Status, failure: WireEvent.Failure?)
      /// Ends a prompt that could not be sent.
      case delivery(Conversation.Prompt.Delivery)
    }

    /// All but the text, which the versions of a growing row share.
    struct Head: Equatable, Sendable {
      let id: ID
      var content: Content
      var containers: [Container] = []
      var openedCount = 0
      var followsGap = true
      /// Set where the row does not take its direction from its own text.
      var isRightToLeft: Bool?
      /// Where its block starts. The rows of a text are in this order.
      var sourceOffset = 0
      var marker: String?
      var drawing: Diagram.Drawing?
      var message: Boxed<MessageDetails>?
      /// Set if it only stands for rows that have been let go: how long their paragraphs are.
      var releasedLength: Int?
    }

    /// What the few rows have that stand for their whole message.
    struct MessageDetails: Equatable, Sendable {
      var prompt: Conversation.Prompt?
      var version: Conversation.Version?
      var timestamp: Double?
    }

    private static let emptyBody = Boxed(wrappedValue: RowText())

    private var headBox: Boxed<Head>
    private var bodyBox: Boxed<RowText>
    /// How far it has come.
    public internal(set) var state: State

    @inline(__always) init(_ head: consuming Head, body: consuming RowText? = nil, state: State = .complete) {
      headBox = Boxed(wrappedValue: head)
      bodyBox = body.map { Boxed(wrappedValue: $0) } ?? Self.emptyBody
      self.state = state
    }

    var head: Head {
      @inline(__always) _read { yield headBox.wrappedValue }
      @inline(__always) _modify { yield &headBox.wrappedValue }
    }

    var body: RowText {
      @inline(__always) _read { yield bodyBox.wrappedValue }
      @inline(__always) _modify { yield &bodyBox.wrappedValue }
    }

    mutating func clearBody() {
      bodyBox = Self.emptyBody
    }

    /// The same while it grows.
    public var id: ID { head.id }
    /// What it is.
    public var content: Content { head.content }
    /// What it lies in, outermost first.
    public var containers: [Container] { head.containers }
    /// The innermost few, which start with this row.
    public var openedContainers: ArraySlice<Container> { head.containers.suffix(head.openedCount) }
    /// Whether space belongs above it. It does not between the lines of code, or the items of a tight list.
    public var followsGap: Bool { head.followsGap }
    /// The direction of its paragraph.
    @inline(__always) public var isRightToLeft: Bool { head.isRightToLeft ?? body.isRightToLeft ?? false }

    /// Its text, in runs of bounded size. A line break is U+2028, and cells have a tab between them.
    public var runs: SharedList<Run> { body.runs }

    /// - Complexity: O(its length).
    public var text: String { runs.map { $0.text }.joined() }

    /// The bullet, number or box of each item that starts with this row.
    public var marker: String? { head.marker }

    /// The picture of a diagram, for a view to draw in place of the runs, which are its source.
    public var drawing: Diagram.Drawing? { head.drawing }

    /// Set on the first row of a prompt.
    public var prompt: Conversation.Prompt? { head.message?.wrappedValue.prompt }

    /// Set on the first row of a prompt and the status row of a reply, if the message has other versions.
    public var version: Conversation.Version? { head.message?.wrappedValue.version }

    /// Set on the same rows, if the message has one.
    public var timestamp: Double? { head.message?.wrappedValue.timestamp }

    /// The runs of each column of a table row.
    public var cells: [[Run]] {
      guard case .table(let alignments) = containers.last?.kind else { return [] }
      var cells = alignments.map { _ in [Run]() }
      for run in runs {
        if let column = run.column, column < cells.count { cells[column].append(run) }
      }
      return cells
    }

    func hasSameHead(as other: Row) -> Bool { headBox == other.headBox }
    /// Quicker, and false for equal heads that were made apart.
    func sharesHead(with other: Row) -> Bool { headBox.isSame(as: other.headBox) }
    func hasSameBody(as other: Row) -> Bool { bodyBox.isSame(as: other.bodyBox) }
  }

  /// Something that holds several rows.
  public struct Container: Identifiable, Hashable, Sendable {
    /// What a container is.
    @nonexhaustive
    public enum Kind: Hashable, Sendable {
      case quote
      case alert(Block.Alert)
      case list
      /// Its position in its list counts from 1.
      case item(Block.Item, position: Int, marker: String)
      case code(language: String?)
      case table(alignments: [Block.Table.Alignment?])
      case reasoning
      case sources
      /// What the user has said.
      case user
      /// What someone else than the model has said in a reply.
      case author(Reply.Author)
    }

    /// That of the row that opens it.
    public let id: Row.ID
    /// What it is.
    public let kind: Kind
  }
}

extension Row: Equatable {
  /// - Complexity: O(what differs) for two versions of a row.
  public static func == (left: Self, right: Self) -> Bool {
    guard left.state == right.state, left.hasSameHead(as: right) else { return false }
    return left.hasSameBody(as: right) || left.runs == right.runs
  }
}
