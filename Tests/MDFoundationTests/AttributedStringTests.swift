import Foundation
import MDFoundation
import MDRender
import StreamMarkdown
import Testing

@Suite struct AttributedStringTests {
  private struct Pictures: ImageProvider {
    func attributedString(forImageAt address: URL, description: String) -> AttributedString? {
      address.host == "ours.example" ? AttributedString("<\(description)>") : nil
    }
  }

  @Test func runsKeepTheirAttributesAndImagesGoThroughTheHost() {
    var stream = MarkdownStream()
    stream.append("# **a** ![b *c*](https://ours.example/p)![d](https://other.example/q)\n")
    let text = AttributedString(runs: RunBuilder().runs(of: stream.blocks[0]), images: Pictures())
    #expect(String(text.characters) == "a <b c>d")
    #expect(text.runs.first?.runStyle == .strong && text.runs.first?.headingLevel == 1)
    #expect(text.runs.compactMap(\.link?.host) == ["other.example"])
  }
}
