@_spi(Command) import MDChat
import MDRender
import StreamMarkdown
import StreamWire

extension Reply {
  /// An empty reply for a regular file, which knows the file's link definitions from a first reading.
  ///
  /// Nothing then has to wait for a definition, so each block can be printed and released as it is read.
  init(knowingDefinitionsOf file: File, format: WireFormat, dialect: Dialect) {
    self.init(dialect: dialect, definitions: .laterText)
    guard Self.mayDefineLinks(file, format: format) else { return }
    var first = Reply(dialect: dialect, definitions: .laterText)
    var renderer = SourceRenderer(showsControls: false)
    Self.peek(at: file, format: format) { events in
      for event in events { first.apply(event) }
      _ = renderer.render(first.snapshot(showsReasoning: true))
      if let written = renderer.written { first.release(written) }
    }
    takeDefinitions(from: first)
  }

  /// Most answers hold no `]:`, and decoding one costs far less than parsing it.
  private static func mayDefineLinks(_ file: File, format: WireFormat) -> Bool {
    var isFound = false
    var previous = UInt8(0)
    peek(at: file, format: format) { events in
      for event in events where !isFound {
        switch event {
        case .text(let text), .reasoning(let text):
          for byte in text.utf8 {
            if byte == UInt8(ascii: ":"), previous == UInt8(ascii: "]") { isFound = true }
            previous = byte
          }
        default: break
        }
      }
    }
    return isFound
  }

  /// Decodes the rest of the file, and leaves it where it was. The real reading reports any error.
  private static func peek(at file: File, format: WireFormat, _ body: ([WireEvent]) -> Void) {
    var decoder = WireDecoder(format: format)
    file.peek { body(decoder.decode($0)) }
    body(decoder.finish())
  }
}
