import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire

extension Reply {
  /// An empty reply for a large or replayed file, which knows the file's link definitions from a first reading.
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

  /// Most answers define no link, and decoding one costs far less than parsing it.
  private static func mayDefineLinks(_ file: File, format: WireFormat) -> Bool {
    var search = DefinitionSearch()
    peek(at: file, format: format) { events in
      for event in events where !search.isFound {
        switch event {
        case .text(let text), .reasoning(let text): text.withBytes { search.read($0) }
        default: break
        }
      }
    }
    return search.isFound
  }

  /// Decodes the rest of the file, and leaves it where it was. The real reading reports any error.
  private static func peek(at file: File, format: WireFormat, _ body: ([WireEvent]) -> Void) {
    var decoder = WireDecoder(format: format)
    file.peek { body(decoder.decode($0)) }
    body(decoder.finish())
  }
}

/// Looks for a `]:` that may end the label of a definition, as the one in `x[i]:` cannot.
private struct DefinitionSearch {
  private(set) var isFound = false
  private var isInLabel = false
  private var lastByte = UInt8.newline

  mutating func read(_ text: Bytes) {
    var index = -1
    while !isFound {
      index = text.find(UInt8(ascii: "["), UInt8(ascii: ":"), UInt8(ascii: ":"), from: index + 1)
      guard index < text.count else { break }
      let previous = index > 0 ? text[index - 1] : lastByte
      if text[index] == "[" { isInLabel = !previous.isAlphanumeric } else { isFound = isInLabel && previous == "]" }
    }
    lastByte = text.last ?? lastByte
  }
}
