import MDRender
import StreamMarkdown

extension PartList {
  /// A call's line stops waiting for its result once this many parts stand behind it.
  private static let heldPartLimit = 12

  mutating func startCall(id: String, name: String) {
    guard indices[.toolCall(id)] == nil else { return }
    closeText()
    stopGrowingCalls(before: parts.count - Self.heldPartLimit)
    if let parent = subagent.flatMap({ indices[.toolCall($0)] }) { stopGrowingCalls(before: parent + 1) }
    growingCalls.append(append(.toolCall(Reply.ToolCall(id: id, name: name)), key: .toolCall(id), isComplete: false))
  }

  mutating func markRunning(call id: String) {
    changeCall(id) { call, _ in
      call.isRunByAgent = true
      return true
    }
  }

  mutating func addArguments(_ fragment: String, toCall id: String) {
    changeCall(id) { call, isComplete in
      guard !isComplete else { return false }
      defer { call.json.append(fragment) }
      return call.json.count < Reply.ToolCall.summarisedSize
    }
  }

  mutating func endArguments(_ json: String?, ofCall id: String) {
    changeCall(id) { call, isComplete in
      // Some agents start a call before they know all its arguments.
      let mayChange = !isComplete || (call.isRunByAgent && call.result == nil)
      if mayChange, let json { call.json = ChunkedText(json) }
      isComplete = true
      return true
    }
  }

  mutating func setResult(_ result: Reply.ToolCall.Result, ofCall id: String) {
    guard let index = indices[.toolCall(id)], case .toolCall(let old) = parts[index]?.content else { return }
    let hadStopped = sections[index]?.isComplete == true
    changeCall(id) { call, isComplete in
      call.result = result
      isComplete = true
      return true
    }
    // Its line may have been printed, so the outcome gets one of its own.
    let isNews = old.awaitsResult(showing: toolDetail) || (old.result == nil && result.isError)
    guard hadStopped, isNews, let part = parts[index] else { return }
    if let outcome = Section(part, outcomeID: sections.spareID, tools: toolDetail) { sections.appendNote(outcome) }
  }

  /// Settles the lines of the calls so far, or of those before a part, so that they hold nothing back.
  mutating func stopGrowingCalls(before end: Int = .max) {
    while let index = growingCalls.first, index < end {
      growingCalls.removeFirst()
      guard sections[index]?.isComplete == false, let part = parts[index] else { continue }
      sections[index] = Section(part, tools: toolDetail, isSettled: true)
    }
  }

  /// - Parameter change: Returns whether the call's line may be different now.
  private mutating func changeCall(_ id: String, _ change: (inout Reply.ToolCall, _ isComplete: inout Bool) -> Bool) {
    guard let index = indices[.toolCall(id)], var part = parts[index], case .toolCall(var call) = part.content else {
      return
    }
    let changesLine = change(&call, &part.isComplete)
    part.content = .toolCall(call)
    parts[index] = part
    if changesLine, sections[index]?.isComplete == false { sections[index] = Section(part, tools: toolDetail) }
  }
}
