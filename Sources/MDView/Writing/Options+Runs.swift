import MDChat
import MDRender
import StreamMarkdown

extension Presentation.Options {
  var runMaker: RunMaker { RunMaker(addresses: addresses, math: math, imageWord: translate(.image)) }

  var cardWords: Card.Words {
    var words = Card.Words()
    words.media = translate(.media)
    words.current = translate(.currentStep)
    words.state = { translate(.action($0)) }
    words.outOf = { translate(.outOf($0, $1)) }
    return words
  }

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
