import MDJSON

/// A way in which servers send an answer.
public struct WireFormat: Hashable, Sendable {
  enum Kind: Sendable {
    case automatic, markdown
    case provider(ProviderEntry)
    case pointer(JSONPointer)
  }

  /// The name that `mdstream --from` takes.
  public let name: String
  let kind: Kind

  /// Whichever the first bytes show.
  public static let auto = WireFormat(name: "auto", kind: .automatic)
  /// Text with no protocol around it.
  public static let markdown = WireFormat(name: "markdown", kind: .markdown)

  /// Every format that has a name.
  public static let all = [auto, markdown] + providers.map { WireFormat(name: $0.name, kind: .provider($0)) }

  /// Tried in this order, so a provider whose shape is loose comes late.
  static let providers = [
    ClaudeCode.entry, ClaudeCode.entry.named("cursor"), GeminiCLI.entry, OpenCode.entry, Codex.entry, Pi.entry,
    AGUI.entry, LangGraph.entry, ACP.entry, A2A.entry, ADK.entry, Mastra.entry, Dify.entry, DashScope.entry,
    Bedrock.entry, TGI.entry, OpenAIChat.entry, Anthropic.entry, OpenAIRealtime.entry, OpenAIResponses.entry,
    Gemini.entry, GeminiInteractions.entry, Cohere.entry, VercelUI.entry, VercelDataStream.entry, Ollama.entry,
    LlamaCpp.entry, Cloudflare.entry, FlowBot.entry,
  ]

  /// The one of ``all`` with this name, such as `anthropic` or `openai-chat`.
  public init?(name: String) {
    guard let format = Self.all.first(where: { $0.name == name }) else { return nil }
    self = format
  }

  /// JSON events or bodies whose text lies at a JSON pointer, such as `/delta/text`. Nil if it is no pointer.
  ///
  /// A step `*` stands for each element of an array.
  public init?(textAt pointer: String) {
    guard let parsed = JSONPointer(pointer) else { return nil }
    self.init(name: pointer, kind: .pointer(parsed))
  }

  private init(name: String, kind: Kind) {
    self.name = name
    self.kind = kind
  }

  /// Compares their names.
  public static func == (left: WireFormat, right: WireFormat) -> Bool { left.name == right.name }

  /// Hashes its name.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }

  var isPointer: Bool {
    if case .pointer = kind { true } else { false }
  }

  /// The first reader of this format that knows the event.
  func reader(for event: JSON) -> AnyEventReader? {
    if case .provider(let entry) = kind { return entry.recognises(event) ? entry.makeReader() : nil }
    return Self.providers.first { $0.recognises(event) }?.makeReader()
  }

  package static func isKnownEvent(_ json: JSON) -> Bool {
    providers.contains { $0.recognises(json) } || ErrorBody(json).isError
  }

  /// Stricter than for an event, since a model's own JSON answer may well have a key named `choices` or `response`.
  package static func isKnownBody(_ json: JSON) -> Bool { providers.contains { $0.recognisesBody(json) } }

  static func isKnownElement(_ json: JSON) -> Bool {
    providers.contains { $0.recognisesElement(json) } || (json["error"].isObject && ErrorBody(json).isError)
  }
}
