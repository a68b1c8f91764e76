@testable import StreamMarkdown

extension MarkdownStream {
  init(
    _ text: String, dialect: Dialect = .gfm, definitions: DefinitionScope = .wholeDocument,
    checkpointInterval: Int = 1024
  ) {
    self.init(dialect: dialect, definitions: definitions)
    parser.splitter.checkpointInterval = checkpointInterval
    append(text)
  }

  /// The bytes that the block pass and the scanner have read.
  var work: Int { parser.document.work.byteCount + parser.document.leaves.scannedCount }

  var finished: MarkdownStream {
    var stream = self
    stream.finish()
    return stream
  }

  var treeWithRanges: String { blocks.map(\.debugDescription).joined() }

  /// The dump without ranges and open marks.
  var tree: String {
    treeWithRanges.utf8.split(separator: 10).map { line in
      let end = line.last == UInt8(ascii: "\"") ? nil : line.lastIndex(of: UInt8(ascii: "@"))
      return String(decoding: end.map { line[..<$0].dropLast() } ?? line, as: UTF8.self) + "\n"
    }.joined()
  }
}

extension String {
  var holdsMark: Bool { unicodeScalars.contains { (0xFDD0...0xFDD5).contains($0.value) } }
}
