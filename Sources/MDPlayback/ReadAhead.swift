import MDBytes
import MDChat
import StreamMarkdown
import StreamWire

extension Reply {
  /// An empty reply for a large or replayed file, which knows the file's link definitions from a first reading.
  ///
  /// Nothing then has to wait for a definition, so each block can be printed and released as it is read.
  init(id: String, dialect: Dialect, knowingDefinitionsIn peek: (_ body: ([WireEvent]) -> Void) -> Void) {
    self.init(id: id, dialect: dialect, definitions: .laterText)
    // Most answers define no link, and decoding one costs far less than parsing it.
    var search = DefinitionSearch()
    peek { events in for event in events { search.read(event) } }
    guard search.isFound else { return }
    var first = Intake(reply: self)
    peek { events in
      for event in events { first.apply(event) }
      first.reply.releaseOpenText()
    }
    takeDefinitions(from: first.reply)
  }
}

/// Looks for a `]:` that may end the label of a definition, as the one in `x[i]:` cannot.
private struct DefinitionSearch {
  private(set) var isFound = false
  private var isInLabel = false
  private var lastByte = UInt8.newline

  mutating func read(_ event: WireEvent) {
    switch event {
    case .text(let text), .reasoning(let text): text.withBytes { read($0) }
    default: break
    }
  }

  private mutating func read(_ text: Bytes) {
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
