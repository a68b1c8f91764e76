import MDRender
import StreamMarkdown

extension Presentation.Options {
  /// Some blocks as the text of one row.
  func runs(of blocks: [Block]) -> [Run] {
    var builder = RunBuilder()
    builder.highlighter = highlighter
    builder.math = math
    builder.addresses = addresses
    return blocks.map { builder.runs(of: $0) }.joined(separator: [Run("\n")]).map { run in
      var run = run.with(text: run.text.replacing(scalar: "\n", with: .lineSeparator))
      run.sourceRange = nil
      return run
    }
  }
}
