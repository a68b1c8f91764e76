import MDJSON
import StreamMarkdown

/// One item of an agent's to-do list.
struct PlanItem {
  private enum State { case waiting, begun, done, dropped }

  private let text: String
  private let state: State

  init?(_ item: JSON) {
    let text = item["content"].or(item["step"]).or(item["text"]).or(item["title"]).or(item["description"])
    guard let text = text.or(item).string else { return nil }
    self.text = text
    let status = item["status"].string?.lowercased() ?? ""
    switch status.rest(after: "todo_status_") ?? status {
    case "completed", "done": state = .done
    case "in_progress", "in-progress": state = .begun
    case "cancelled", "canceled": state = .dropped
    default: state = item["completed"].bool == true ? .done : .waiting
    }
  }

  var isOpen: Bool { state == .waiting || state == .begun }

  func block(in words: Reply.ToolCall.Words) -> Block {
    let remark = state == .begun ? words.begun : state == .dropped ? words.dropped : nil
    let source = text + (remark.map { " (\($0))" } ?? "")
    return Block(.item(Block.Item(isChecked: state == .done)), children: Block.all(inMarkdown: source))
  }
}
