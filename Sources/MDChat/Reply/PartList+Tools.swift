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
      if !isComplete { call.fragments.appendSealed(fragment) }
    }
  }

  mutating func endArguments(_ json: String?, ofCall id: String) {
    changeCall(id) { call, isComplete in
      if !isComplete, let json { call.fragments = SharedList(sealed: [json]) }
      isComplete = true
    }
  }

  mutating func setResult(_ result: Reply.ToolCall.Result, ofCall id: String) {
    changeCall(id) { call, isComplete in (call.result, isComplete) = (result, true) }
  }

  private mutating func changeCall(_ id: String, _ change: (inout Reply.ToolCall, _ isComplete: inout Bool) -> Void) {
    guard let index = indices[.toolCall(id)], var part = entries[index].part, case .toolCall(var call) = part.content
    else { return }
    change(&call, &part.isComplete)
    part.content = .toolCall(call)
    entries[index].part = part
    if entries[index].section?.isComplete == false { entries[index].section = Section(part) }
  }
}
