import MDChat
import MDView
import Observation
import TestSupport
import Testing

@MainActor struct GroupingTests {
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  private func dump(_ node: RowGroup.Node) -> String {
    switch node.content {
    case .row(let item): item.row.text
    case .container(let kind, let children):
      "\("\(kind)".prefix { $0 != "(" })[\(children.map(dump).joined(separator: "|"))]"
    }
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  private func shown(_ text: String, isComplete: Bool = true) -> PresentationModel {
    let model = PresentationModel()
    model.update(to: text, isComplete: isComplete)
    return model
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aQuoteACodeBlockAndAnItemAreEachOneGroup() {
    let model = shown("a\n\n> b\n>\n> ~~~\n> c\n> d\n> ~~~\n\n- e\n  - f\n- g\n\n# h\n")
    #expect(model.groups.map { dump($0.root) } == ["a", "quote[b|code[|c|d]]", "item[e|item[f]]", "item[g]", "h"])
    #expect(model.groups.map(\.root.spacing) == [.gap, .gap, .gap, .tight, .wideGap])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aQuoteTakesTheDirectionOfItsFirstWord() {
    let model = shown("> (12), (3) ", isComplete: false)
    #expect(model.groups.map(\.root.isRightToLeft) == [false])
    model.update(to: "> (12), (3) שלום ", isComplete: false)
    #expect(model.groups.map(\.root.isRightToLeft) == [true])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test(arguments: 0..<150) func groupsThatGrewEqualThoseMadeAtOnce(seed: Int) {
    let text = AwkwardMarkdown.document(seed: seed)
    let model = PresentationModel()
    for length in stride(from: 0, to: text.count, by: 3) {
      model.update(to: String(text.prefix(length)), isComplete: false)
      #expect(model.groups.flatMap(\.root.items).map(\.id) == model.items.map(\.id), "\(text.debugDescription)")
      #expect(Set(model.groups.map(\.id)).count == model.groups.count, "\(text.debugDescription)")
    }
    model.update(to: text, isComplete: true)
    let whole = shown(text)
    #expect(model.groups.map { dump($0.root) } == whole.groups.map { dump($0.root) }, "\(text.debugDescription)")
    #expect(model.groups.map(\.root.spacing) == whole.groups.map(\.root.spacing), "\(text.debugDescription)")
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test(arguments: [("> a b", " c d", 0), ("~~~\na\nb", "\nc\nd", 1), ("> a\n\nb", "\n\nc d", 2)])
  func onlyWhatHasChangedIsDrawnAgain(text: String, more: String, expected: Int) {
    let model = shown(text, isComplete: false)
    let first = model.groups[0]
    let notices = Locked(0)
    withObservationTracking {
      _ = first.root
    } onChange: {
      notices.withLock { $0 += 1 }
    }
    withObservationTracking {
      _ = model.groups
    } onChange: {
      notices.withLock { $0 += 2 }
    }
    model.update(to: text + more, isComplete: false)
    #expect(notices.withLock { $0 } == expected)
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aReplyAndAnOlderPageCostNoMoreAfterTenThousandMessages() {
    func work(afterTurns count: Int) -> Int {
      var conversation = Conversation(messages: Conversation.Message.turns(0..<count))
      let model = PresentationModel()
      model.update(to: conversation)
      let before = model.groupingWork
      var reply = Reply(id: "new")
      conversation.messages.append(.reply(reply))
      for word in ["One ", "two\n\n", "~~~\n", "a\n", "b\n", "~~~\n", "> c"] {
        reply.apply(.text(word))
        conversation.messages[conversation.messages.count - 1] = .reply(reply)
        model.update(to: conversation)
      }
      conversation.messages.insert(contentsOf: Conversation.Message.turns(-3..<0), at: 0)
      model.update(to: conversation)
      #expect(model.groups.prefix(2).map { dump($0.root) } == ["user[q-3]", "Answer -3."])
      return model.groupingWork - before
    }
    #expect(work(afterTurns: 5_000) == work(afterTurns: 5))
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aLineCostsNoMoreInALongCodeBlock() {
    let works = [3, 500].map { count in
      let text = "~~~\n" + String(repeating: "a\n", count: count)
      let model = shown(text, isComplete: false)
      let before = model.groupingWork
      model.update(to: text + "b\nc\n", isComplete: false)
      return model.groupingWork - before
    }
    #expect(works[0] == works[1])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aCodeBlockIsOneTextAndIsCopiedWithoutItsIndent() throws {
    let model = shown("- ~~~swift\n  let a\n\n    b\n  ~~~\n")
    let items = try #require(model.groups.first).root.items
    #expect(items.map(\.row).codeRuns.map(\.text).joined() == "let a\n\n  b")
    #expect(model.export(items, as: .plainText).hasPrefix("let a\n\n  b"))
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aColumnIsAsWideAsItsLongestCellUpToALimit() {
    let long = String(repeating: "word ", count: 40)
    let widths = shown("|a|b|c|d|\n|-|-|-|-|\n||four|四个汉字|\(long)|\n").items.map(\.row).columnWidths
    #expect(widths.map { Int($0.rounded()) } == [2, 3, 5, 16])
  }
}
