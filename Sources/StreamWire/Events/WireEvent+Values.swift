// They are nested so that their public names do not clash with those of a provider's own library.
package typealias Source = WireEvent.Source
package typealias Citation = WireEvent.Citation
package typealias Attachment = WireEvent.Attachment
package typealias Usage = WireEvent.Usage
package typealias FinishReason = WireEvent.FinishReason
package typealias Handoff = WireEvent.Handoff
package typealias Failure = WireEvent.Failure

extension WireEvent {
  /// A page or document that an answer draws on.
  public struct Source: Hashable, Sendable {
    public let address: String?
    public let title: String?

    public init(address: String?, title: String? = nil) {
      self.address = address
      self.title = title
    }
  }

  /// The stretch of a text that draws on a source.
  public struct Citation: Hashable, Sendable {
    /// What a provider counts.
    @nonexhaustive
    public enum Unit: Hashable, Sendable {
      case utf8, unicodeScalar
    }

    public let source: Source
    /// It counts from the start of the text's part.
    public let range: Range<Int>
    public let unit: Unit

    public init(source: Source, range: Range<Int>, unit: Unit = .utf8) {
      self.source = source
      self.range = range
      self.unit = unit
    }
  }

  /// A picture or a file that the model has made.
  public struct Attachment: Hashable, Sendable {
    /// Where it lies, or a `data:` address that holds it. It has passed no policy.
    public let address: String?
    public let mediaType: String?
    public let name: String?

    public init(address: String?, mediaType: String? = nil, name: String? = nil) {
      self.address = address
      self.mediaType = mediaType
      self.name = name
    }
  }

  /// Token counts, where the server gives them.
  public struct Usage: Hashable, Sendable {
    public var inputTokens: Int?
    public var outputTokens: Int?

    public init(inputTokens: Int? = nil, outputTokens: Int? = nil) {
      self.inputTokens = inputTokens
      self.outputTokens = outputTokens
    }
  }

  /// Why a model stopped.
  @nonexhaustive
  public enum FinishReason: Hashable, Sendable {
    case complete
    case toolCalls
    /// The token limit cut the answer short.
    case length
    /// A content filter stopped the answer, or the model refused.
    case filtered
    /// The provider's own word for a reason that is none of these.
    case other(String)
  }

  /// A step in passing a conversation between the model and a person.
  @nonexhaustive
  public enum Handoff: Hashable, Sendable {
    case requested(reason: String?)
    /// The text that follows is this person's.
    case agentJoined(name: String?)
    case ended(reason: String?)
  }

  /// Why an answer is incomplete.
  public struct Failure: Error, Hashable, Sendable, CustomStringConvertible {
    @nonexhaustive
    public enum Kind: Hashable, Sendable {
      /// The server reported an error.
      case server
      /// The stream stopped with neither a finish reason nor an end marker.
      case cutOff
      /// No event had a known shape.
      case unknownFormat
      /// An event was too large or too deeply nested.
      case overLimit
      /// A binary frame failed its checksum.
      case damaged
    }

    public let kind: Kind
    /// Untrusted, if it comes from the server.
    public let message: String

    public init(_ kind: Kind, message: String) {
      self.kind = kind
      self.message = message
    }

    public var description: String { message }
  }
}
