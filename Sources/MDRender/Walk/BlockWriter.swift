import MDBytes
import StreamMarkdown

/// Writes one form of output. A writer is a value: a copy of it can write a draft and be thrown away.
package protocol BlockWriter: Sendable {
  mutating func open(_ section: Section)
  mutating func close(_ section: Section)
  mutating func open(_ block: Block)
  mutating func close(_ block: Block)
  /// Only a span at the end of a draft is opened. Any other is written whole.
  mutating func open(span: Inline)
  mutating func closeSpan()
  mutating func write(_ inline: Inline)
  /// A piece of the plain text that a draft ends in.
  mutating func write(text: Bytes)
  mutating func write(line: CodeLine)
  /// A piece of the line that a draft ends in. The first may be empty.
  mutating func write(openLine text: Bytes)
  /// Whether later text may change how this open block starts.
  func mayRewrite(startOf block: Block) -> Bool
  /// Whether more text in the innermost open block could change how it has opened that, or one around it.
  var hasGuessed: Bool { get }
  /// Whether the host renders this block, which is then written whole.
  func replaces(_ block: Block) -> Bool
  mutating func writeReplacement(of block: Block)
}

extension BlockWriter {
  package func mayRewrite(startOf block: Block) -> Bool { false }
  package var hasGuessed: Bool { false }
}
