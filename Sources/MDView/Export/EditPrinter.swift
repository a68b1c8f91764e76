import MDBytes
import MDJSON
import MDRender
import StreamMarkdown

/// Writes text edits as lines of JSON, as `mdstream --to edits` does.
@_spi(Command) public struct EditPrinter: Sendable {
  private var line = ByteBuffer()
  /// The attributes of the paragraph that was edited last, since the next edit is most often to the same.
  private var paragraph = ByteBuffer()
  private var alignments: [Block.Table.Alignment?] = []
  private var lastRow: Row?

  /// A printer for one answer.
  public init() {}

  /// One line of JSON, with the text edits among these changes.
  public mutating func line(for changes: Presentation.Changes, receivedCount: Int, isFinal: Bool) -> String {
    line.append(#"{"received":"#, number: receivedCount)
    line.append(text: isFinal ? #","final":true,"edits":["# : #","final":false,"edits":["#)
    for index in changes.textEdits.indices { append(changes.textEdits[index]) }
    line.append(text: "]}\n")
    return line.takeString()
  }

  private mutating func append(_ edit: borrowing Presentation.TextEdit) {
    if lastRow?.hasSameHead(as: edit.row) != true || lastRow?.isRightToLeft != edit.row.isRightToLeft {
      let format = edit.format
      paragraph.removeAll()
      paragraph.append(format)
      alignments = format.alignments
      lastRow = edit.row
    }
    line.append(line.last == UInt8(ascii: "[") ? #"{"at":"# : #",{"at":"#, number: edit.range.lowerBound)
    line.append(#","remove":"#, number: edit.range.count)
    line.append(text: #","runs":["#)
    for run in edit.runs {
      line.append(line.last == UInt8(ascii: "[") ? #"{"text":"# : #",{"text":"#, string: run.text)
      line.append(attributesOf: run)
      if let column = run.column {
        line.append(#","column":"#, number: column)
        line.append(#","align":"#, string: alignments.dropFirst(column).first??.name)
      }
      line.append(paragraph)
      line.append(text: "}")
    }
    line.append(text: "]}")
  }
}

/// An attribute that has its usual value is left out.
extension ByteBuffer {
  private static let styleNames: [(style: Run.Style, name: StaticString)] = [
    (.emphasis, "emphasis"), (.strong, "strong"), (.strikethrough, "strikethrough"), (.code, "code"), (.image, "image"),
    (.markup, "markup"), (.math, "math"), (.display, "display"), (.subscript, "subscript"),
    (.superscript, "superscript"), (.keyboard, "keyboard"), (.footnote, "footnote"), (.note, "note"),
    (.citation, "citation"), (.codeBlock, "codeBlock"), (.marker, "marker"), (.quote, "quote"),
  ]

  fileprivate mutating func append(attributesOf run: Run) {
    if !run.style.isEmpty {
      var isFirst = true
      for (style, name) in Self.styleNames where run.style.contains(style) {
        append(text: isFirst ? #","style":[""# : #"",""#)
        append(text: name)
        isFirst = false
      }
      append(text: #""]"#)
    }
    append(#","token":"#, string: run.token?.rawValue)
    guard run.hasDetails else { return }
    append(#","link":"#, string: run.link)
    append(#","title":"#, string: run.title)
    append(#","image":"#, string: run.imageAddress)
    append(#","tex":"#, string: run.tex)
    append(#","span":"#, string: run.custom?.name)
  }

  fileprivate mutating func append(_ format: Presentation.Format) {
    if format.role != .paragraph { append(#","block":"#, string: format.role.rawValue) }
    if let level = format.headingLevel { append(#","level":"#, number: level) }
    append(#","language":"#, string: format.language)
    if format.listDepth > 0 { append(#","list":"#, number: format.listDepth) }
    if format.quoteDepth > 0 { append(#","quote":"#, number: format.quoteDepth) }
    append(#","alert":"#, string: format.alert?.rawValue)
    if format.isReasoning { append(text: #","reasoning":true"#) }
    if format.isRightToLeft { append(text: #","direction":"rtl""#) }
    if !format.followsGap { append(text: #","tight":true"#) }
    switch format.author {
    case .model: break
    case .agent: append(text: #","author":"agent""#)
    case .subagent: append(text: #","author":"subagent""#)
    case .system: append(text: #","author":"system""#)
    case nil: append(text: #","author":"user""#)
    }
  }
}
