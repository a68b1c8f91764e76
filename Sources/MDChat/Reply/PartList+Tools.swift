import MDRender
import StreamMarkdown

extension PartList {
  mutating func startCall(id: String, name: String) {
    guard indices[.toolCall(id)] == nil else { return }
    closeText()
    growingCalls.append(append(.toolCall(Reply.ToolCall(id: id, name: name)), key: .toolCall(id), isComplete: false))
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
      if !isComplete, let json { call.json = ChunkedText(json) }
      isComplete = true
      return true
    }
  }

  mutating func setResult(_ result: Reply.ToolCall.Result, ofCall id: String) {
    changeCall(id) { call, isComplete in
      call.result = result
      isComplete = true
      return true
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
    if changesLine, sections[index]?.isComplete == false { sections[index] = Section(part) }
  }
}
