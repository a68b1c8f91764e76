import MDJSON

/// Makes events of the values that providers send. What is missing adds nothing.
extension EventList {
  /// No server gives more, and each is a reading of its own.
  private static let choiceLimit = 1023

  /// Each count is the sum of its parts.
  ///
  /// - Parameter isStep: For a run that gives the counts of each step, and not those of its turn so far.
  mutating func addUsage(input: JSON..., output: JSON..., isStep: Bool = false) {
    let counts = Usage(inputTokens: Self.sum(input), outputTokens: Self.sum(output))
    if counts != Usage() { add(.usage(turn.count(counts, isStep: isStep))) }
  }

  /// Adds dollars to what the run has cost. An agent that does not know its prices says zero.
  mutating func addCost(_ dollars: Double?) {
    guard let dollars, dollars > 0 else { return }
    add(.usage(turn.count(Usage(cost: dollars), isStep: true)))
  }

  /// The one that is to be read of a response's choices.
  mutating func pick(from choices: JSON) -> JSON? {
    var picked: JSON?
    for (position, element) in choices.elements.enumerated() {
      let index = element["index"].int ?? position
      choice.count = max(choice.count, min(index, Self.choiceLimit) + 1)
      if index == choice.index, picked == nil { picked = element }
    }
    return picked
  }

  private static func sum(_ counts: [JSON]) -> Int? {
    let known = counts.compactMap { $0.int }
    return known.isEmpty ? nil : known.reduce(0, &+)
  }

  mutating func addSource(address: JSON, title: JSON, citedAt range: Range<Int>? = nil, in unit: Citation.Unit = .utf8)
  {
    guard address.isString || title.isString else { return }
    let source = Source(address: address.string, title: title.string)
    add(.source(source))
    if let range { add(.citation(Citation(source: source, range: range, unit: unit))) }
  }

  /// - Parameter data: Its bytes in base 64, if it has no address.
  mutating func addAttachment(
    address: JSON = .missing, data: JSON = .missing, mediaType: String?, name: JSON = .missing
  ) {
    let inline = data.string.map { "data:\(mediaType ?? "application/octet-stream");base64,\($0)" }
    guard address.isString || inline != nil || name.isString else { return }
    add(.attachment(Attachment(address: address.string ?? inline, mediaType: mediaType, name: name.string)))
  }

  /// Adds a message that arrived whole, as a part of its own.
  mutating func addMessage(_ text: JSON, to channel: Channel = .text) {
    add(.partEnd)
    add(text, to: channel)
    add(.partEnd)
  }

  /// Adds a call that arrived whole.
  mutating func addToolCall(id: String, name: String?, arguments: JSON) {
    add(.toolCall(id: id, name: name ?? "tool"))
    add(.toolArgumentsEnd(id: id, json: arguments.text))
  }

  /// Adds a call that an agent runs.
  mutating func addStep(id: String, name: String?, arguments: String?) {
    add(.toolCall(id: id, name: name ?? "tool"))
    add(.toolRunning(id: id))
    if let arguments { add(.toolArgumentsEnd(id: id, json: arguments)) }
  }

  mutating func addToolArguments(id: String?, fragment: JSON) {
    if let id, let text = fragment.text, !text.isEmpty { add(.toolArguments(id: id, fragment: text)) }
  }

  /// - Parameter output: A value, or blocks of text.
  mutating func addToolResult(id: JSON, output: JSON, isError: Bool) {
    guard let id = id.string else { return }
    let texts = output.elements.compactMap { $0["text"].or($0["content"]["text"]).string }
    let text = texts.isEmpty ? output.text ?? "" : texts.joined(separator: "\n")
    add(.toolResult(id: id, output: text, isError: isError))
  }

  mutating func addError(_ message: String?) {
    add(.failure(Failure(.server, message: message ?? "no reason given")))
  }

  mutating func addCutOff(_ message: String) {
    add(.failure(Failure(.cutOff, message: message)))
  }

  /// Adds a card with which a person answers. A choice is its button's action, and its label.
  ///
  /// - Parameter lead: The JSON of an element that stands above the buttons.
  mutating func addCard(id: String, lead: String?, choices: [(String, String)]) {
    let buttons = choices.map { key, label in
      #"{"type":"action.button","mode":"notify","actionId":\#(JSONString.quoted(key)),"label":\#(JSONString.quoted(label))}"#
    }
    let elements = [lead].compactMap { $0 } + buttons
    guard !elements.isEmpty else { return }
    add(.card(id: id, body: #"{"version":1,"elements":[\#(elements.joined(separator: ","))]}"#))
    add(.cardEnd(id: id))
  }

  /// Asks a person whether a call may run.
  mutating func addApproval(
    id: String, asking question: String? = nil,
    choices: [(String, String)] = [("approve", "Allow"), ("deny", "Deny")]
  ) {
    let question = question ?? "May the call run?"
    addCard(id: id, lead: #"{"type":"text","text":\#(JSONString.quoted(question))}"#, choices: choices)
  }

  /// Adds a value that is an answer or a question by itself. One that is no string shows as code.
  mutating func addValue(_ value: JSON) {
    if value.isString { addMessage(value) } else if value.exists { add(.jsonAnswer(value.source)) }
  }
}

extension Range<Int> {
  /// Nil unless the end is a number. Providers leave out a start of zero.
  init?(from start: JSON, to end: JSON) {
    let start = start.int ?? 0
    guard let end = end.int, 0 <= start, start <= end else { return nil }
    self = start..<end
  }
}

extension String {
  /// The JSON text of an object. Members that do not exist are left out.
  init(jsonObject members: [(String, JSON)]) {
    let written = members.filter { $0.1.exists }.map { JSONString.quoted($0.0) + ":" + $0.1.source }
    self = "{" + written.joined(separator: ",") + "}"
  }
}
