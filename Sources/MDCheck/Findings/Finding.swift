import MDRender

/// Something wrong with an answer itself.
public struct Finding: Hashable, Sendable, CustomStringConvertible {
  /// The rule that it breaks.
  @nonexhaustive
  public enum Kind: Hashable, Sendable {
    case cutOff, unclosedFence, unclosedFormula, raggedTable, unconvertedTeX, blockedLink, controlCharacter
    case leftoverMarker, pastLimit, malformedStream
    case empty, repetition, invalidJSON, undefinedReference, leakedReasoning, controlToken, unfencedCode
    /// A ``Checker/Rule`` of this name.
    case custom(String)

    /// All that are built in.
    public static let all: [Kind] = [
      .cutOff, .unclosedFence, .unclosedFormula, .raggedTable, .unconvertedTeX, .blockedLink, .controlCharacter,
      .leftoverMarker, .pastLimit, .malformedStream, .empty, .repetition, .invalidJSON, .undefinedReference,
      .leakedReasoning, .controlToken, .unfencedCode,
    ]

    /// As flags, reports and baselines spell it. It never changes.
    public var name: String {
      switch self {
      case .cutOff: "cut-off"
      case .unclosedFence: "unclosed-fence"
      case .unclosedFormula: "unclosed-formula"
      case .raggedTable: "ragged-table"
      case .unconvertedTeX: "unconverted-tex"
      case .blockedLink: "blocked-link"
      case .controlCharacter: "control-character"
      case .leftoverMarker: "leftover-marker"
      case .pastLimit: "past-limit"
      case .malformedStream: "malformed-stream"
      case .empty: "empty"
      case .repetition: "repetition"
      case .invalidJSON: "invalid-json"
      case .undefinedReference: "undefined-reference"
      case .leakedReasoning: "leaked-reasoning"
      case .controlToken: "control-token"
      case .unfencedCode: "unfenced-code"
      case .custom(let name): name
      }
    }
  }

  /// The rule that it breaks.
  public let kind: Kind
  /// Counts from 1 in the answer's markdown.
  public let line: Int
  /// What is wrong. It is safe to print.
  public let message: String

  init(_ kind: Kind, line: Int, _ message: String) {
    self.kind = kind
    self.line = line
    self.message = message.withVisibleControls
  }

  /// Its line and its message.
  public var description: String { "line \(line): \(message)" }
}

/// A finding before its line is known.
struct Spot {
  let kind: Finding.Kind
  let offset: Int
  let message: String

  init(_ kind: Finding.Kind, at offset: Int, _ message: String) {
    self.kind = kind
    self.offset = offset
    self.message = message
  }
}
