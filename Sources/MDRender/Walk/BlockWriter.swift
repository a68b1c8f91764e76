import StreamMarkdown

/// Writes one form of output. A writer is a value: a copy of it can write a draft and be thrown away.
protocol BlockWriter: Sendable {
  mutating func open(_ section: Section)
  mutating func close(_ section: Section)
  mutating func open(_ block: Block)
  mutating func close(_ block: Block)
  /// Only a span at the end of a draft is opened. Any other is written whole.
  mutating func open(span: Inline)
  mutating func closeSpan()
  /// Text may come in any number of pieces.
  mutating func write(_ inline: Inline)
  mutating func write(line: CodeLine)
  /// A draft's last line of code, once it is too long to write again on each frame, and what is then added to it.
  mutating func start(longLine: CodeLine)
  mutating func extendLongLine(by text: String)
  /// Whether later text may change how this open block starts.
  func mayRewrite(startOf block: Block) -> Bool
  /// Whether it would open a later version of a block of the same kind in the same way.
  func opensAlike(_ old: Block, _ new: Block) -> Bool
  /// Whether the host renders this block, which is then written whole.
  func replaces(_ block: Block) -> Bool
  mutating func writeReplacement(of block: Block)
}

extension BlockWriter {
  mutating func start(longLine: CodeLine) {}
  mutating func extendLongLine(by text: String) {}
  func mayRewrite(startOf block: Block) -> Bool { false }
  func opensAlike(_ old: Block, _ new: Block) -> Bool { true }
}
