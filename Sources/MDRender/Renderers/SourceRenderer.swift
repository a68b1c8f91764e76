import MDBytes
import StreamMarkdown

/// Writes the answer's markdown as it came, with a blank line between two sections. Other roles are left out.
///
/// It needs the snapshots of a `Reply`, since a bare stream does not keep its source.
package struct SourceRenderer: Renderer, ByteRenderer {
  /// The blocks that it will not need again.
  package private(set) var written: WrittenBlocks?
  private let showsControls: Bool
  private var sectionIndex = 0
  /// How many bytes of that section have been written.
  private var offset = 0
  /// How many line ends the output ends in, up to the two that part paragraphs.
  private var lineEndCount: Int
  private var heldCarriageReturn = false

  /// - Parameters:
  ///   - showsControls: Whether control characters become symbols, as they must on a terminal.
  ///   - earlier: The one that has written the answer before, in the same output.
  package init(showsControls: Bool, following earlier: SourceRenderer? = nil) {
    lineEndCount = earlier?.lineEndCount ?? 2
    self.showsControls = showsControls
  }

  /// Returns what to write after the output of the earlier calls.
  package mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    while sectionIndex < snapshot.sections.count {
      let section = snapshot.sections[sectionIndex]
      if section.isAnswer {
        write(section, to: &output)
        written = WrittenBlocks(sectionID: section.id, blockCount: section.outline.sealedEndIndex)
        guard section.isComplete else { break }
      }
      sectionIndex += 1
      offset = 0
    }
    // The shell's prompt needs a line of its own.
    if snapshot.isFinal, showsControls, lineEndCount == 0 { append("\n", to: &output) }
  }

  private mutating func write(_ section: Section, to output: inout ByteBuffer) {
    guard let source = section.source, source.count > offset else { return }
    if offset == 0 { append(String(repeating: "\n", count: 2 - lineEndCount), to: &output) }
    append(source.suffix(from: offset), to: &output)
    offset = source.count
  }

  private mutating func append(_ text: String, to output: inout ByteBuffer) {
    text.withBytes { bytes in
      let lineEnds = bytes.count - bytes.droppingLast { $0 == .newline }.count
      lineEndCount = min(2, lineEnds + (lineEnds == bytes.count ? lineEndCount : 0))
      guard showsControls else { return output.append(bytes) }
      unifyingLineEnds(bytes).withUnsafeBufferPointer { Controls.append($0, in: .source, to: &output) }
    }
  }

  /// A lone CR would let one line overwrite another.
  private mutating func unifyingLineEnds(_ bytes: Bytes) -> [UInt8] {
    bytes.compactMap { byte in
      defer { heldCarriageReturn = byte == .carriageReturn }
      if byte == .newline, heldCarriageReturn { return nil }
      return byte == .carriageReturn ? .newline : byte
    }
  }
}
