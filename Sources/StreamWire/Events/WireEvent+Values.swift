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
    /// Where it lies. It has passed no policy.
    public let address: String?
    /// Its title, or a file's name.
    public let title: String?

    /// Takes each value as it is.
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

    /// What the stretch draws on.
    public let source: Source
    /// It counts from the start of the text's part.
    public let range: Range<Int>
    /// What the range counts.
    public let unit: Unit

    /// Takes each value as it is.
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
    /// Such as `image/png`, or only `image`.
    public let mediaType: String?
    /// Its file name.
    public let name: String?

    /// Takes each value as it is.
    public init(address: String?, mediaType: String? = nil, name: String? = nil) {
      self.address = address
      self.mediaType = mediaType
      self.name = name
    }
  }

  /// Token counts and the cost, where the server gives them.
  public struct Usage: Hashable, Sendable {
    /// Those of the prompt, cached ones included.
    public var inputTokens: Int?
    /// Those of the answer, reasoning included.
    public var outputTokens: Int?
    /// In US dollars, as an agent reports it.
    public var cost: Double?

    /// Nil stands for a count that is not known.
    public init(inputTokens: Int? = nil, outputTokens: Int? = nil, cost: Double? = nil) {
      self.inputTokens = inputTokens
      self.outputTokens = outputTokens
      self.cost = cost
    }
  }

  /// Why a model stopped.
  @nonexhaustive
  public enum FinishReason: Hashable, Sendable {
    case complete
    case toolCalls
    /// An agent has paused for a person's answer.
    case waiting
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
}
