import StreamMarkdown

/// A small form or panel that a server sends beside the text. Every string in it is untrusted.
///
/// A card is never an authority: the library only describes its actions, and the host decides what one does.
public struct Card: Identifiable, Hashable, Sendable {
  /// The id that the server gave it.
  public let id: String
  /// The version of the card format, as the server gave it.
  public let version: Int
  /// Those of an unknown type are left out.
  public let elements: [Element]
  var claims: [Action.ID: Claim] = [:]

  /// A card of a host's own, as for a preview.
  public init(id: String, version: Int = 1, elements: [Element]) {
    self.id = id
    self.version = version
    self.elements = elements
  }

  /// Later versions add cases, so a `switch` needs `@unknown default`.
  @nonexhaustive
  public enum Element: Hashable, Sendable {
    /// Each version of a card is parsed anew, so its blocks' ids and revisions say nothing of the last version.
    case text(Reply.Markdown)
    case image(Media)
    /// A video or a sound.
    case media(Media)
    case container([Element])
    case columns([[Element]])
    case facts([Fact])
    case actions([Action])
    case input(Input)
    /// Pages, of which a front may show one at a time.
    case carousel([[Element]])
    case stepper(Stepper)
  }

  /// Its address has passed no policy.
  public struct Media: Hashable, Sendable {
    /// Where it lies.
    public let address: String
    /// Its text alternative.
    public let description: String?

    /// Takes each value as it is.
    public init(address: String, description: String? = nil) {
      self.address = address
      self.description = description
    }
  }

  /// A row of label and value.
  public struct Fact: Hashable, Sendable {
    /// The label.
    public let title: String
    /// What stands beside the label.
    public let value: String

    /// Takes each value as it is.
    public init(title: String, value: String) {
      self.title = title
      self.value = value
    }
  }

  /// A button.
  public struct Action: Identifiable, Hashable, Sendable {
    /// Who acts on it.
    @nonexhaustive
    public enum Mode: String, Hashable, Sendable {
      /// The host should tell the server that it was chosen.
      case notify
      /// The host itself is asked to do something.
      case hostAction
    }

    /// What the server knows it by.
    public let id: String
    /// The text on the button.
    public let label: String
    /// JSON text.
    public let payload: String?
    /// Who acts on it.
    public let mode: Mode
    /// One that is not cannot be taken.
    public var isEnabled = true

    /// An action that is enabled.
    public init(id: String, label: String, payload: String? = nil, mode: Mode = .notify) {
      self.id = id
      self.label = label
      self.payload = payload
      self.mode = mode
    }
  }

  /// A field for the reader to fill in.
  public struct Input: Identifiable, Hashable, Sendable {
    /// The control that it needs.
    @nonexhaustive
    public enum Kind: Hashable, Sendable {
      case text, date, time, toggle
      /// Text that a front must mask.
      case password
      case choice([Choice], allowsSeveral: Bool)
      case rating(maximum: Int)
    }

    /// What the server knows it by.
    public let id: String
    /// The control that it needs.
    public let kind: Kind
    /// The text beside it.
    public let label: String?
    /// The hint to show while it is empty.
    public let placeholder: String?
    /// `true` for a toggle that is on; for several choices, their values with commas between.
    public let value: String?
    /// What the server wants to hear of a toggle that is on, if not `true`.
    public var valueOn: String?
    /// The same for one that is off.
    public var valueOff: String?

    /// Takes each value as it is.
    public init(id: String, kind: Kind, label: String? = nil, placeholder: String? = nil, value: String? = nil) {
      self.id = id
      self.kind = kind
      self.label = label
      self.placeholder = placeholder
      self.value = value
    }

    func toggling(on valueOn: String?, off valueOff: String?) -> Input {
      var input = self
      input.valueOn = valueOn
      input.valueOff = valueOff
      return input
    }

    /// Whether ``value`` names this choice.
    public func isChosen(_ choice: Choice) -> Bool {
      value == choice.value || value?.split(separator: ",").contains { $0 == choice.value } == true
    }
  }

  /// One option of an ``Input``.
  public struct Choice: Hashable, Sendable {
    /// What the reader sees.
    public let label: String
    /// What the server is told.
    public let value: String

    /// Takes each value as it is.
    public init(label: String, value: String) {
      self.label = label
      self.value = value
    }
  }

  /// The progress of a task.
  public struct Stepper: Hashable, Sendable {
    /// The name of each step.
    public let steps: [String]
    /// The index of the step in progress, from 0. Those before it are done.
    public let current: Int

    /// Takes each value as it is.
    public init(steps: [String], current: Int) {
      self.steps = steps
      self.current = current
    }
  }
}
