import Foundation
import MDChat
import MDView
import StreamWire
import Testing

@Suite(.timeLimit(.minutes(5))) struct CardConversationTests {
  private static let payment = WireEvent.card(
    id: "c",
    body: """
      {"elements":[{"type":"text","text":"Pay?"},{"type":"input.text","id":"note","label":"Note"},
      {"type":"input.text","id":"pin","style":"password"},
      {"type":"action.button","actionId":"pay","label":"Pay","mode":"hostAction","payload":{"sum":4}},
      {"type":"action.button","actionId":"no","label":"Decline"}]}
      """)
  private static let receipt = WireEvent.card(
    id: "c",
    body: #"{"elements":[{"type":"text","text":"Paid."},{"type":"action.button","actionId":"mail","label":"Mail"}]}"#)

  private func offered(then responses: Host.Response...) async -> Host {
    let host = Host(responses: [.events([Self.payment, .cardEnd(id: "c")])] + responses)
    await host.chat.send("Buy")
    await host.show()
    return host
  }

  @Test func aLaterReplyUpdatesTheCardWhereItStands() async {
    let host = await offered(then: .events([Self.receipt, .text("Done")]))
    #expect(await host.chat.take(action: "pay", ofCard: "c"))
    await host.chat.send("And?")
    #expect(await host.show() == ["Buy", "Paid.\u{2028}[ Mail ]", "And?", "Done"])
    #expect(await !host.chat.take(action: "no", ofCard: "c"))
    #expect(await host.chat.take(action: "mail", ofCard: "c"))
  }

  @Test func takingAnActionDisablesItsRivalsUntilItIsReleased() async throws {
    let host = await offered()
    let chat = host.chat
    async let first = chat.take(action: "pay", ofCard: "c")
    async let second = chat.take(action: "no", ofCard: "c")
    let winner = await first ? "pay" : "no"
    #expect(await first != second)
    await chat.setState(.ready, ofAction: winner, inCard: "c")
    #expect(await chat.take(action: "pay", ofCard: "c"))
    #expect(await host.show()[1].hasSuffix("( Pay: in progress )  ( Decline )"))
    #expect(host.said.suffix(2) == ["Pay, button, in progress", "Decline, button, unavailable"])
    await chat.setState(.failed("No funds"), ofAction: "pay", inCard: "c")
    let card = try #require(try await host.saved().card("c"))
    #expect(card.state(of: "pay") == .failed("No funds") && card.canTake("pay") && card.canTake("no"))
  }

  @Test func anActionIsTakenWhileItsReplyGrows() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(responses: [.open(events)])
    let sending = Task { [chat = host.chat] in await chat.send("Buy") }
    server.yield(Self.payment)
    await host.wait { $0.card("c") != nil }
    #expect(await host.chat.take(action: "pay", ofCard: "c"))
    server.yield(Self.payment)
    server.finish()
    await sending.value
    #expect(await host.chat.conversation.card("c")?.state(of: "pay") == .loading)
  }

  @Test func whatWasPaidCannotBePaidAgainInAnotherVersion() async {
    let host = await offered(then: .events([Self.payment]))
    #expect(await host.chat.take(action: "pay", ofCard: "c"))
    await host.chat.regenerate(host.id(1))
    #expect(await !host.chat.take(action: "pay", ofCard: "c"))
    await host.chat.setState(.done, ofAction: "pay", inCard: "c")
    await host.chat.select(version: 0, of: host.id(1))
    #expect(await host.chat.conversation.card("c")?.state(of: "pay") == .done)
  }

  @Test func anActionForTheHostGoesToTheHostAlone() async throws {
    let host = await offered()
    let submission = await host.chat.submit(action: "pay", ofCard: "c", values: ["pin": "s3cret", "note": "hi"])
    #expect(submission?.values == ["pin": "s3cret", "note": "hi"] && submission?.action.payload == #"{"sum":4}"#)
    #expect(await host.chat.conversation.messages.count == 2)
    #expect(await host.chat.submit(action: "no", ofCard: "c") == nil)
    #expect(host.requests.count == 1)
  }

  @Test func anyOtherIsSentWithoutItsPasswords() async throws {
    let host = await offered(then: .unavailable, .text("As you wish"))
    await host.chat.submit(action: "no", ofCard: "c", values: ["pin": "s3cret", "note": "too dear"])
    #expect(await host.chat.conversation.card("c")?.state(of: "no") == .failed(""))
    await host.chat.retry()
    #expect(host.requests.last?.last == "Decline\nNote: too dear")
    #expect(await host.chat.conversation.card("c")?.state(of: "no") == .done)
    #expect(try await !String(decoding: JSONEncoder().encode(host.chat.conversation), as: UTF8.self).contains("s3cret"))
    #expect(try await host.saved() == host.chat.conversation)
  }

  @Test func aFailedActionIsNotSentAgainOnceItsRivalIsTaken() async {
    let host = await offered(then: .unavailable)
    await host.chat.submit(action: "no", ofCard: "c")
    #expect(await host.chat.take(action: "pay", ofCard: "c"))
    await host.chat.retry()
    #expect(host.requests.count == 2)
  }
}
