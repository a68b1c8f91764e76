import MDBytes
import MDJSON

/// `claude -p --output-format stream-json`, and `json`. Cursor's agent writes the same, with some lines of its own.
struct ClaudeCode: Provider {
  static let name = "claude-code"

  private struct Stream {
    let id: String
    var blocks = Anthropic(runsCalls: true)
    /// Whether it has had text that no whole line has repeated yet.
    var awaitsCopy = false
  }

  private static let otherTypes = Set(
    words: """
      rate_limit_event control_request control_response control_cancel_request keep_alive tool_progress
      tool_use_summary auth_status prompt_suggestion
      """)

  /// The message that each agent is streaming, with its open blocks.
  private var streams: [Author: Stream] = [:]
  /// The main agent's last whole block of text, which the result repeats.
  private var lastText = JSON.missing
  private var isCompacting = false
  private var cursor = Cursor()
  private var cost = RunningCost()

  static func recognises(_ event: JSON) -> Bool {
    guard event["session_id"].isString else { return false }
    switch event["type"].string {
    case "system", "result": return event["subtype"].isString
    case "assistant", "user": return event["message"].isObject
    case "stream_event", "rate_limit_event": return true
    default: return false
    }
  }

  static func recognisesElement(_ element: JSON) -> Bool { recognises(element) }

  mutating func read(_ line: JSON, named name: String?, into events: inout EventList) -> Verdict {
    noteText(in: line)
    let cursorsVerdict = cursor.read(line, named: name, into: &events)
    guard cursorsVerdict == .unknown else { return cursorsVerdict }
    let author = Author(subagent: line["parent_tool_use_id"].string)
    events.address(nil, by: author)
    switch line["type"].string {
    case "stream_event": return readPartial(line["event"], by: author, into: &events)
    // An API error poses as text here, and comes again in the result.
    case "assistant" where line["error"].exists: break
    case "assistant":
      readWhole(line["message"], by: author, into: &events)
      return .text
    case "user":
      for block in line["message"]["content"].elements {
        events.addToolResult(
          id: block["tool_use_id"], output: block["content"], isError: block["is_error"].bool == true)
      }
    case "system": readSystem(line, into: &events)
    case "result":
      readResult(line, into: &events)
      return .aside
    case let type: return Self.otherTypes.contains(type ?? "") ? .other : .unknown
    }
    return .other
  }

  /// The end of a message, and its counts, are not those of the run.
  private mutating func readPartial(_ event: JSON, by author: Author, into events: inout EventList) -> Verdict {
    switch event["type"].string {
    case "message_start":
      endStream(of: author, in: &events)
      streams[author] = Stream(id: Self.id(of: event["message"], by: author))
    case "message_stop": endStream(of: author, in: &events)
    case "message_delta": break
    default:
      var stream = streams[author] ?? Stream(id: Self.id(of: .missing, by: author))
      events.address(stream.id, by: author)
      let verdict = stream.blocks.read(event, named: nil, into: &events)
      if events.additions.hasText { stream.awaitsCopy = true }
      streams[author] = stream
      return verdict
    }
    return .other
  }

  private static func id(of message: JSON, by author: Author) -> String {
    message["id"].string ?? author.subagent ?? ""
  }

  private mutating func endStream(of author: Author, in events: inout EventList) {
    guard let stream = streams.removeValue(forKey: author) else { return }
    events.address(stream.id)
    events.endMessage()
  }

  /// Each block has a line of its own, which may come before the block's deltas have ended.
  private mutating func readWhole(_ message: JSON, by author: Author, into events: inout EventList) {
    // A gateway, or a retry, may give the whole message another id than its deltas had.
    let id = streams[author].flatMap { $0.awaitsCopy ? $0.id : nil } ?? Self.id(of: message, by: author)
    let isStreaming = streams[author]?.id == id
    if !isStreaming { endStream(of: author, in: &events) }
    events.address(id, by: author)
    var blocks = Anthropic(runsCalls: true, readsCopies: true)
    for block in message["content"].elements { blocks.read(wholeBlock: block, into: &events) }
    if events.additions.hasText { streams[author]?.awaitsCopy = false }
    if !isStreaming { events.pauseMessage() }
  }

  private mutating func readSystem(_ line: JSON, into events: inout EventList) {
    switch line["subtype"].string {
    case "api_retry":
      events.addRetry(attempt: line["attempt"], of: line["max_retries"], cause: [line["error_status"], line["error"]])
    case "compact_boundary":
      isCompacting = true
      events.addCompaction(tokensBefore: line["compact_metadata"]["pre_tokens"])
    case "init":
      // A turn announces itself again after its context has been compacted.
      if isCompacting { events.turn.reopen() } else { events.beginTurn() }
      isCompacting = false
    default: break
    }
  }

  private func readDenials(in result: JSON, into events: inout EventList) {
    for denial in result["permission_denials"].elements {
      events.addDenial(tool: denial["tool_name"], arguments: denial["tool_input"])
    }
  }

  /// Only the cost outlasts a turn.
  private mutating func forgetTurn() {
    var next = ClaudeCode()
    next.cost = cost
    self = next
  }

  private mutating func noteText(in line: JSON) {
    guard line["type"].string == "assistant", !line["parent_tool_use_id"].exists, !line["error"].exists else { return }
    lastText = line["message"]["content"].elements.map { $0["text"] }.last { $0.isString } ?? lastText
  }

  private func hasShown(_ result: JSON, given turn: TurnState) -> Bool {
    func words(_ text: JSON) -> [UInt8] { (text.string ?? "").utf8.filter { !$0.isWhitespace } }
    return turn.hasText && words(result).reversed().starts(with: words(lastText).reversed())
  }

  private mutating func readResult(_ result: JSON, into events: inout EventList) {
    defer { forgetTurn() }
    events.endAllMessages()
    Anthropic.readUsage(result["usage"], into: &events)
    cost.read(total: result["total_cost_usd"], of: result["session_id"], into: &events)
    if result["is_error"].bool == true || Ending(word: result["subtype"].string) == .failed {
      let errors = result["errors"].elements.compactMap { $0.text }
      let detail = errors.isEmpty ? result["result"].or(result["subtype"]).text : errors.joined(separator: "; ")
      readDenials(in: result, into: &events)
      return events.endTurn("error", detail: detail)
    }
    // Under a schema the result is the same object once more, as a string.
    let output = result["structured_output"]
    let repeatsOutput = output.exists && (try? JSON(parsing: Array((result["result"].string ?? "").utf8))) != nil
    if !hasShown(result["result"], given: events.turn), !repeatsOutput { events.addMessage(result["result"]) }
    if output.exists { events.add(.jsonAnswer(output.source)) }
    readDenials(in: result, into: &events)
    let reason = result["terminal_reason"].string
    let isTelling = reason != nil && Ending(word: reason) != .finished(.complete)
    events.endTurn(isTelling ? reason : result["stop_reason"].string)
  }
}
