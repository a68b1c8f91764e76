import MDBytes
import MDJSON
import MDRender
import StreamMarkdown

/// Writes text edits as lines of JSON, as `mdstream --to edits` does.
package struct EditPrinter: Sendable {
  /// The attributes of the paragraph that was edited last, since the next edit is most often to the same.
  private var paragraph = ByteBuffer()
  private var alignments: [Block.Table.Alignment?] = []
  private var lastRow: Row?
  private var wasRightToLeft = false

  /// Where the answer's text starts in the storage.
  package let start: Int

  /// A printer for one answer.
  package init(start: Int = 0) {
    self.start = start
  }

  /// Adds one line of JSON, with the text edits among these changes.
  package mutating func print(
    _ changes: Presentation.Changes, receivedCount: Int, isFinal: Bool, into line: inout ByteBuffer
  ) {
    line.appendFields { fields in
      fields.add(#"{"received":"#, number: receivedCount)
      if isFinal { fields.add(#","final":true,"edits":["#) } else { fields.add(#","final":false,"edits":["#) }
    }
    changes.textEdits.withUnsafeBufferPointer { edits in
      for index in edits.indices {
        if index > 0 { line.append(text: ",") }
        print(edits[index], into: &line)
      }
    }
    line.append(text: "]}\n")
  }

  @inline(__always) private mutating func print(_ edit: Presentation.TextEdit, into line: inout ByteBuffer) {
    if lastRow?.sharesHead(with: edit.row) != true || edit.row.isRightToLeft != wasRightToLeft { noteFormat(of: edit) }
    line.appendFields { fields in
      fields.add(#"{"at":"#, number: start + edit.range.lowerBound)
      fields.add(#","remove":"#, number: edit.range.count)
      fields.add(#","runs":["#)
    }
    for (index, run) in edit.runs.enumerated() {
      if index > 0 { line.append(text: ",") }
      line.append(#"{"text":"#, string: run.text)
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

  @inline(never) private mutating func noteFormat(of edit: Presentation.TextEdit) {
    let format = edit.format
    paragraph.removeAll()
    paragraph.append(format)
    alignments = format.alignments
    wasRightToLeft = edit.row.isRightToLeft
    lastRow = edit.row
    // The row could not grow in place while its text is shared.
    lastRow?.clearBody()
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
      var separator: StaticString = #","style":[""#
      for index in Self.styleNames.indices where run.style.contains(Self.styleNames[index].style) {
        append(text: separator)
        append(text: Self.styleNames[index].name)
        separator = #"",""#
      }
      append(text: #""]"#)
    }
    if let token = run.token { append(#","token":"#, string: token.rawValue) }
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
