import MDRender
import StreamMarkdown

extension Renderer {
  /// All the output for a text that arrives in these pieces.
  func output(for pieces: [[UInt8]], dialect: Dialect = .chat) -> String {
    var (renderer, stream, output) = (self, MarkdownStream(dialect: dialect), "")
    for piece in pieces {
      stream.append(piece)
      output += renderer.render(stream)
    }
    stream.finish()
    return output + renderer.render(stream)
  }

  func output(for text: String, dialect: Dialect = .chat) -> String {
    output(for: [Array(text.utf8)], dialect: dialect)
  }
}

func plain(_ text: String, width: Int? = nil) -> String {
  TextStreamRenderer(options: TextOptions(width: width)).output(for: text)
}

func firstBlock(of text: String) -> Block {
  var stream = MarkdownStream()
  stream.append(text)
  stream.finish()
  return stream.blocks[0]
}
