import Foundation
import MDFoundation
import MDView
import StreamMarkdown
import TestSupport
import Testing

@Test func editsKeepBothKindsOfAttributedStringUpToDate() {
  let styleKey = NSAttributedString.Key("style")
  var stream = MarkdownStream()
  var presentation = Presentation()
  let storage = NSMutableAttributedString(string: "")
  var string = AttributedString()
  for piece in "# 😀 e\u{301}\n\n- [a] 👩‍🔧 **b**\n\n[a]: https://a.example\n\n".cut(every: 1) {
    stream.append(piece)
    let edits = presentation.update(to: stream).textEdits
    storage.apply(edits) { run, _ in [styleKey: Int(run.style.rawValue)] }
    string.apply(edits)
  }
  var whole = AttributedString()
  var fresh = Presentation()
  whole.apply(fresh.update(to: stream).textEdits)
  #expect(storage.string == "😀 e\u{301}\n•\ta 👩‍🔧 b\n[a]: https://a.example\n")
  #expect(storage.attribute(styleKey, at: 16, effectiveRange: nil) as? Int == 2)
  #expect(string == whole)
  #expect(string.runs.first?.paragraphFormat?.headingLevel == 1)
}
