import MDBytes
import MDCheck
import MDRender
import StreamMarkdown

/// Shows places in one answer as HTML: the lines around each, beside the block that they make.
struct Excerpts {
  private static let contextLines = 4
  private static let sizeLimit = 4000

  private let source: [UInt8]
  private let dialect: Dialect
  private let lines: [ArraySlice<UInt8>]
  private let blocks: [Block]
  /// By the index of the block, since many findings may lie in one.
  private var renderings: [Int: String] = [:]

  init(of markdown: String, dialect: Dialect) {
    source = Array(markdown.utf8)
    self.dialect = dialect
    lines = source.splitIntoLines()
    blocks = Array(MarkdownStream(parsing: markdown, dialect: dialect).blocks)
  }

  mutating func comparison(at line: Int) -> String {
    guard lines.indices.contains(line - 1) else { return "" }
    let shown = lines.indices.clamped(to: line - 1 - Self.contextLines..<line + Self.contextLines).map { index in
      let text = HTMLRenderer.escape(String(bytes: Array(lines[index].prefix(Self.sizeLimit / 4)).wholeCharacters))
      return "<span class=\"number\">\(index + 1)</span>" + (index == line - 1 ? "<mark>\(text)</mark>" : text)
    }
    let index = blocks.partitionPoint { $0.range.upperBound < lines[line - 1].startIndex }
    let rendering = renderings[index] ?? rendering(of: Array(blocks[index...].prefix(1)))
    renderings[index] = rendering
    return
      "<div class=\"pair\"><pre>\(shown.joined(separator: "\n"))</pre><div class=\"answer\">\(rendering)</div></div>"
  }

  private func rendering(of blocks: [Block]) -> String {
    var shown = blocks
    if let long = blocks.first, long.range.count > Self.sizeLimit {
      let start = source.dropFirst(long.range.lowerBound).prefix(Self.sizeLimit)
      shown = Array(MarkdownStream(parsing: String(bytes: start), dialect: dialect).blocks)
    }
    var options = HTMLOptions()
    options.addresses.schemes = []
    options.addresses.allowsRelative = false
    var renderer = HTMLRenderer(options: options)
    return renderer.render(Snapshot([Snapshot.Section(blocks: shown)]))
  }
}
