import CCmark
import MDBytes

/// Copies each paragraph that may start with a link definition, before cmark consumes it and leaves no trace.
struct DefinitionWatcher {
  struct Paragraph {
    var firstLine: Int
    var lastLine: Int
    var column: Int
    var text: [UInt8]
  }

  private(set) var paragraphs: [Paragraph] = []

  mutating func observe(_ block: CMarkNode, afterLine line: Int) {
    let last = paragraphs.count - 1
    if last >= 0, paragraphs[last].lastLine == line - 1, paragraphs[last].firstLine == block.startLine {
      let content = block.content
      let known = paragraphs[last].text.count
      if block.type == CMARK_NODE_PARAGRAPH, content.count > known, content[0] == "[" {
        paragraphs[last].text += content[known...]
        paragraphs[last].lastLine = line
        if !LinkLabel.mayOpenDefinition(content) { paragraphs.removeLast() }
      } else if block.isTable {
        // cmark reads no definition in a paragraph that a table ends.
        paragraphs.removeLast()
      }
    } else if block.type == CMARK_NODE_PARAGRAPH, block.startLine == line, LinkLabel.mayOpenDefinition(block.content) {
      paragraphs.append(
        Paragraph(firstLine: line, lastLine: line, column: block.startColumn, text: Array(block.content)))
    }
  }
}
