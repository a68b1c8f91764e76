// The program of docs/first-steps-chat.md.
import Foundation
import MDChat
import MDFoundation
import MDView
import StreamWire

func card(_ text: String, _ buttons: String...) -> WireEvent {
  let elements = [#"{"type":"text","text":"\#(text)"}"#] + buttons
  return .card(id: "order", body: #"{"elements":[\#(elements.joined(separator: ","))]}"#)
}

func respond(to words: String) throws -> [WireEvent] {
  let pay = #"{"type":"action.button","actionId":"pay","label":"Pay","mode":"hostAction"}"#
  let cancel = #"{"type":"action.button","actionId":"cancel","label":"Cancel"}"#
  switch words {
  case "Order tea": return [.text("Here is **your order**."), card("Pay 4 euros?", pay, cancel)]
  case "Paid": return [card("Paid, thank you."), .text("It ships today.")]
  case "A person, please": return [.handoff(.agentJoined(name: "Tea desk")), .text("How can I help?")]
  case "It is late": return [.text("I will look.")]
  default: throw WireEvent.Failure(.http(503))
  }
}

let chat = LiveConversation { conversation, live in
  guard case .user(let prompt) = conversation.messages.last else { return }
  let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
  for event in try respond(to: prompt.text) { server.yield(event) }
  server.finish()
  await live.receive(events: events)
}

var presentation = Presentation()

@MainActor func show() async {
  for edit in presentation.update(to: await chat.conversation).rowEdits where !edit.row.text.isEmpty {
    print(edit.kind, edit.index, edit.row.text.replacing("\u{2028}", with: " / "))
  }
}

await chat.send(Conversation.Prompt("Order tea", date: .now))
await show()

let answer = Reply(id: "a1", parts: [.init(content: .text(.init("We sell *tea*.")))])
await chat.prepend([.user(Conversation.Prompt("What do you sell?", id: "q1")), .reply(answer)])
await show()

if let submission = await chat.submit(action: "pay", ofCard: "order") {
  await show()
  await chat.setState(.done, ofAction: submission.action.id, inCard: submission.card)
  await chat.send("Paid")
  await show()
}

await chat.send("A person, please")
await chat.send("It is late")
let (socket, desk) = AsyncStream.makeStream(of: WireEvent.self)
for event in [.text("It comes at noon."), .handoff(.ended(reason: nil)), .turnEnd] as [WireEvent] { desk.yield(event) }
desk.finish()
await chat.receive(events: socket)
await show()

await chat.send("Any cake?")
await show()

let file = FileManager.default.temporaryDirectory.appendingPathComponent("chat-\(UUID()).json")
try await chat.conversation.write(to: file)
print("restored:", try Conversation(contentsOf: file).messages.count, "messages")
try FileManager.default.removeItem(at: file)
