import MDRender
import StreamMarkdown
import Testing

@Suite struct FileLinkTests {
  private func text(of markdown: String, options: TextOptions) -> String {
    var renderer = TextStreamRenderer(options: options)
    return renderer.render(Snapshot(MarkdownStream(parsing: markdown)))
  }

  @Test(arguments: [(nil, true), (ColorDepth.ansi16, false)])
  func nothingIsLookedUpWithoutHyperlinks(colors: ColorDepth?, usesHyperlinks: Bool) {
    var options = TextOptions(colors: colors)
    options.usesHyperlinks = usesHyperlinks
    options.files = FileLinks { path in
      Issue.record("\(path) was looked up")
      return nil
    }
    #expect(text(of: "[a](docs/x.md) a.py:12", options: options).contains("(docs/x.md)"))
  }

  @Test func anAddressIsPercentEncoded() {
    var options = TextOptions(colors: .ansi16)
    options.files = FileLinks { "/\u{1B}é;?/" + $0 }
    #expect(text(of: "a.py:12", options: options).contains("]8;;file:///%1B%C3%A9%3B%3F/a.py\u{1B}\\a.py:12"))
  }
}
