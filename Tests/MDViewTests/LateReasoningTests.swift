import MDChat
import MDView
import Testing

struct LateReasoningTests {
  @Test(arguments: [["First.\n\nSecond.</think>Answer"], ["First.\n\nSec", "ond.", "</think>Answer"]])
  func textThatTurnsOutToBeReasoningStaysOnShow(deltas: [String]) {
    var reply = Reply()
    var presentation = Presentation()
    for delta in deltas {
      reply.apply(.text(delta))
      presentation.update(to: reply)
    }
    reply.apply(.end)
    presentation.update(to: reply)
    #expect(presentation.rows.map(\.text) == ["Reasoning", "First.", "Second.", "Answer"], "\(deltas)")
    #expect(presentation.rows.map(\.format.isReasoning) == [true, true, true, false], "\(deltas)")
  }
}
