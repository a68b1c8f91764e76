import MDChat
import MDView
import Testing

struct CardFormTests {
  private let choices = ["a", "b,c", "d"].map { Card.Choice(label: $0, value: $0) }

  @Test func anInputFollowsTheCardUntilTheReaderTouchesIt() {
    var form = CardForm()
    let later = Card.Input(id: "note", kind: .text, value: "later")
    #expect(form[text: later] == "later")
    form[text: Card.Input(id: "note", kind: .text, value: "first")] = ""
    #expect(form[text: later] == "")
  }

  @Test(arguments: [(false, "b,c"), (true, "b,c,d")])
  func aChoiceDropsTheOthersUnlessSeveralAreAllowed(allowsSeveral: Bool, value: String) {
    let input = Card.Input(id: "i", kind: .choice(choices, allowsSeveral: allowsSeveral), value: "d")
    var form = CardForm()
    form[choices[1], of: input] = true
    form[choices[0], of: input] = false
    #expect(form[text: input] == value)
    #expect(choices.map { form[$0, of: input] } == [false, true, allowsSeveral])
  }

  @Test(arguments: [
    (Card.Input.Kind.date, [987, 3, 4], "0987-03-04"), (.time, [9, 5], "09:05"), (.rating(maximum: 5), [4], "4"),
  ])
  func numbersAreWrittenAsAServerReadsThem(kind: Card.Input.Kind, numbers: [Int], text: String) {
    let input = Card.Input(id: "i", kind: kind, value: "soon")
    var form = CardForm()
    #expect(form[numbers: input] == nil)
    form[numbers: input] = numbers
    #expect(form[text: input] == text)
    #expect(form[numbers: input] == numbers)
  }

  @Test func onlyAnActionForTheHostGetsAPassword() {
    let pin = Card.Input(id: "pin", kind: .password)
    var agrees = Card.Input(id: "agrees", kind: .toggle)
    agrees.valueOn = "yes"
    let pay = Card.Action(id: "pay", label: "Pay", mode: .hostAction)
    let decline = Card.Action(id: "no", label: "No")
    let card = Card(id: "c", elements: [.input(pin), .input(agrees), .actions([pay, decline])])
    var form = CardForm()
    form[text: pin] = "1234"
    form[isOn: agrees] = true
    #expect(form.submission(of: pay, on: card)?.values == ["pin": "1234", "agrees": "yes"])
    #expect(form.submission(of: decline, on: card)?.values == ["agrees": "yes"])
  }

  @Test func aCardClosesOnceAnActionIsTaken() {
    let card = Card(id: "c", elements: [.actions([Card.Action(id: "go", label: "Go")])])
    var reply = Reply(parts: [.init(content: .card(card))])
    #expect(Conversation(messages: [.reply(reply)]).openCard == card)
    reply.setState(.loading, ofAction: "go", inCard: "c")
    #expect(Conversation(messages: [.reply(reply)]).openCard == nil)
  }

  @Test func anImageOfACardLoadsOnlyIfThePolicyAllowsIt() {
    let address = "https://cdn.example/a.png"
    let image = Card.Element.image(Card.Media(address: address, description: "A cat"))
    var options = Presentation.Options()
    #expect(options.row(of: image).content == .paragraph)
    #expect(options.row(of: image).text.contains("A cat"))
    options.addresses.imageOrigins = ["https://cdn.example"]
    #expect(options.row(of: image).content == .image(address: address))
  }
}
