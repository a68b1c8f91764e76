import MDRender
import StreamMarkdown
import StreamWire

extension Reply {
  /// One thing in a reply, by one author.
  public struct Part: Identifiable, Hashable, Sendable {
    /// Unique within the reply, and the same while the part grows or is replaced.
    public let id: Int
    /// Who wrote it.
    public let author: Author
    /// What it holds so far.
    public internal(set) var content: Content
    /// Whether it has stopped growing. A tool call may still get its result, and a value may still be replaced.
    public internal(set) var isComplete: Bool
    /// Whether its bulk has been let go, once it was written.
    package internal(set) var isEmptied = false

    /// A part for ``Reply/init(id:parts:dialect:)``.
    public init(id: Int = 0, author: Author = .model, content: Content, isComplete: Bool = true) {
      self.id = id
      self.author = author
      self.content = content
      self.isComplete = isComplete
    }
  }

  /// Who wrote a part.
  @nonexhaustive
  public enum Author: Hashable, Sendable {
    case model
    /// A person who has taken over the conversation.
    case agent(name: String?)
    case system
    /// An agent that the call with this id has started. Its text is no part of the answer.
    case subagent(call: String)
  }

  /// Who has the floor.
  @nonexhaustive
  public enum Speaker: Hashable, Sendable {
    case model
    /// The model has handed over, and no person has joined yet.
    case nobody
    case agent(name: String?)
  }

  /// What a part holds. Later versions add cases, so a `switch` needs `@unknown default`.
  @nonexhaustive
  public enum Content: Hashable, Sendable {
    case text(Markdown)
    case reasoning(Markdown)
    case toolCall(ToolCall)
    case source(WireEvent.Source)
    case value(Value)
    case card(Card)
    case handoff(WireEvent.Handoff)
    case attachment(WireEvent.Attachment)
    /// A line of plain text about the run, such as a retry.
    case note(String)
  }

  /// Text, and the blocks that it makes.
  public struct Markdown: Hashable, Sendable {
    /// The text as parsed so far.
    public let blocks: SharedList<Block>
    let text: ChunkedText
    let isCutOff: Bool
    /// Whether the source is a JSON answer, which is shown as code.
    let isJSON: Bool

    /// A whole text.
    public init(_ source: String, dialect: Dialect = .chat) {
      self.init(blocks: MarkdownStream(parsing: source, dialect: dialect).blocks, text: ChunkedText(source))
    }

    init(blocks: SharedList<Block>, text: ChunkedText, isCutOff: Bool = false, isJSON: Bool = false) {
      self.blocks = blocks
      self.text = text
      self.isCutOff = isCutOff
      self.isJSON = isJSON
    }

    /// The text as it was sent.
    ///
    /// - Complexity: O(its length).
    public var source: String { text.string }

    /// Compares what both hold.
    public static func == (left: Markdown, right: Markdown) -> Bool {
      left.blocks == right.blocks && left.text == right.text
    }

    /// Hashes a part of what equality compares.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(blocks)
    }
  }

  /// A tool that the model asks for. The library never runs it.
  public struct ToolCall: Hashable, Sendable {
    /// What a tool gave back.
    public struct Result: Hashable, Sendable {
      /// Plain text or JSON, as the tool gave it.
      public let output: String
      /// Whether the tool failed.
      public let isError: Bool

      /// Takes each value as it is.
      public init(output: String, isError: Bool = false) {
        self.output = output
        self.isError = isError
      }
    }

    /// What its result names it by.
    public let id: String
    /// The tool's name.
    public let name: String
    /// Set once the server, or the host, has run the tool.
    public internal(set) var result: Result?
    package var json: ChunkedText
    /// Whether the agent that made the call also runs it.
    public internal(set) var isRunByAgent = false

    /// A call that is left to the host.
    public init(id: String, name: String, arguments: String = "", result: Result? = nil) {
      self.id = id
      self.name = name
      self.result = result
      json = ChunkedText(arguments)
    }

    /// The JSON text so far. It is whole once the part is complete, unless the reply was interrupted.
    ///
    /// - Complexity: O(its length).
    public var arguments: String { json.string }

    /// Compares what both hold.
    public static func == (left: ToolCall, right: ToolCall) -> Bool {
      left.id == right.id && left.name == right.name && left.result == right.result
        && left.json == right.json && left.isRunByAgent == right.isRunByAgent
    }

    /// Hashes a part of what equality compares.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(id)
    }
  }

  /// How much of a tool call is shown.
  @nonexhaustive
  public enum ToolDetail: Hashable, Sendable {
    case line
    /// Also its arguments and its result.
    case full
    case hidden
  }

  /// A stretch of a text part that draws on a source.
  public struct Citation: Hashable, Sendable {
    /// What it draws on.
    public let source: WireEvent.Source
    /// The text part that it lies in.
    public let partID: Part.ID
    /// UTF-8 offsets in the part's source, as the ranges of its blocks are.
    public let range: Range<Int>
  }

  /// A `data-*` part, for the host to use. It is never rendered.
  public struct Value: Hashable, Sendable {
    /// What follows `data-` in its type.
    public let name: String
    /// A later value with the same name and id replaces it.
    public let id: String?
    /// The value, as JSON text.
    public let json: String

    /// Takes each value as it is.
    public init(name: String, id: String? = nil, json: String) {
      self.name = name
      self.id = id
      self.json = json
    }
  }

  /// What a front should tell its user is going on.
  @nonexhaustive
  public enum Status: Hashable, Sendable {
    /// Nothing has arrived.
    case waiting
    case thinking
    case generating
    /// The model has handed over, and no person has joined yet.
    case handoffPending
    case humanActive
    case reconnecting
    case finished
    case cancelled
    /// See ``Reply/failure``.
    case failed
  }
}
