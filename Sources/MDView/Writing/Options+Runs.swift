import MDRender
import StreamMarkdown

extension Presentation.Options {
  var runMaker: RunMaker { RunMaker(addresses: addresses, math: math, imageWord: translate(.image)) }

  /// Some blocks as the text of one row.
  func runs(of blocks: [Block]) -> [Run] {
    var builder = RunBuilder()
    builder.highlighter = highlighter
    builder.math = math
    builder.addresses = addresses
    builder.imageWord = translate(.image)
    return blocks.map { builder.runs(of: $0) }.joined(separator: [Run("\n")]).map { run in
      run.with(text: run.text.replacing(scalar: "\n", with: .lineSeparator))
    }
  }
}
