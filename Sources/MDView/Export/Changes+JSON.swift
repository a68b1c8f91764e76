import MDBytes
import MDJSON
import MDRender
import StreamMarkdown

extension Presentation.Changes {
  /// The text edits as a line of JSON, as `mdstream --to edits` prints them.
  public func json(receivedCount: Int, isFinal: Bool) -> String {
    var line = ByteBuffer(room: 256)
    line.append(#"{"received":"#, number: receivedCount)
    line.append(text: isFinal ? #","final":true,"edits":["# : #","final":false,"edits":["#)
    for index in textEdits.indices {
      let edit = textEdits[index]
      let format = edit.format
      line.append(index == 0 ? #"{"at":"# : #",{"at":"#, number: edit.range.lowerBound)
      line.append(#","remove":"#, number: edit.range.count)
      line.append(text: #","runs":["#)
      for position in edit.runs.indices {
        let run = edit.runs[position]
        line.append(position == 0 ? #"{"text":"# : #",{"text":"#, string: run.text)
        line.append(attributesOf: run)
        line.append(format, column: run.column)
        line.append(text: "}")
      }
      line.append(text: "]}")
    }
    line.append(text: "]}\n")
    return line.takeString()
  }
}

/// An attribute that has its usual value is left out.
extension ByteBuffer {
  private static let styleNames: [(style: Run.Style, name: String)] = [
    (.emphasis, "emphasis"), (.strong, "strong"), (.strikethrough, "strikethrough"), (.code, "code"), (.image, "image"),
    (.markup, "markup"), (.math, "math"), (.display, "display"), (.subscript, "subscript"),
    (.superscript, "superscript"), (.keyboard, "keyboard"), (.footnote, "footnote"), (.note, "note"),
    (.citation, "citation"), (.codeBlock, "codeBlock"), (.marker, "marker"), (.quote, "quote"),
  ]

  fileprivate mutating func append(attributesOf run: Run) {
    if !run.style.isEmpty {
      var isFirst = true
      for (style, name) in Self.styleNames where run.style.contains(style) {
        append(isFirst ? #","style":["# : ",", string: name)
        isFirst = false
      }
      append(text: "]")
    }
    append(#","token":"#, string: run.token?.rawValue)
    guard run.hasDetails else { return }
    append(#","link":"#, string: run.link)
    append(#","title":"#, string: run.title)
    append(#","image":"#, string: run.imageAddress)
    append(#","tex":"#, string: run.tex)
    append(#","span":"#, string: run.custom?.name)
  }

  fileprivate mutating func append(_ format: Presentation.Format, column: Int?) {
    if format.role != .paragraph { append(#","block":"#, string: format.role.rawValue) }
    if let level = format.headingLevel { append(#","level":"#, number: level) }
    append(#","language":"#, string: format.language)
    if let column {
      append(#","column":"#, number: column)
      append(#","align":"#, string: format.alignments.dropFirst(column).first??.name)
    }
    if format.listDepth > 0 { append(#","list":"#, number: format.listDepth) }
    if format.quoteDepth > 0 { append(#","quote":"#, number: format.quoteDepth) }
    append(#","alert":"#, string: format.alert?.rawValue)
    if format.isReasoning { append(text: #","reasoning":true"#) }
    if format.isRightToLeft { append(text: #","direction":"rtl""#) }
    if !format.followsGap { append(text: #","tight":true"#) }
    switch format.author {
    case .model: break
    case .agent: append(text: #","author":"agent""#)
    case .system: append(text: #","author":"system""#)
    case nil: append(text: #","author":"user""#)
    }
  }
}
