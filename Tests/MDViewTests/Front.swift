import MDChat
import MDRender
import MDView
import StreamMarkdown
import StreamWire

/// Knows only what the edits have told it, as a real front does.
struct Front {
  struct Unit: Equatable {
    let value: UInt16
    let attributes: Run
    let format: Presentation.Format
  }

  private(set) var rows: [Presentation.Row] = []
  private(set) var storage: [Unit] = []
  private(set) var writtenCount = 0

  var text: String { String(decoding: storage.map(\.value), as: UTF16.self) }

  mutating func apply(_ changes: Presentation.Changes) {
    for edit in changes.rowEdits {
      switch edit.kind {
      case .insert: rows.insert(edit.row, at: edit.index)
      case .update: rows[edit.index] = edit.row
      case .remove: rows.remove(at: edit.index)
      }
    }
    for edit in changes.textEdits {
      let units = edit.runs.flatMap { run in
        var attributes = run
        attributes.text = ""
        return run.text.utf16.map { Unit(value: $0, attributes: attributes, format: edit.format) }
      }
      storage.replaceSubrange(edit.range, with: units)
      writtenCount += units.count
    }
  }

  /// How it differs from a front that has seen only the last version.
  func fault(beside fresh: Presentation.Changes, following presentation: Presentation) -> String? {
    var other = Front()
    other.apply(fresh)
    guard rows == Array(presentation.rows) else { return "the row edits do not give the rows" }
    guard rows == other.rows else { return "rows:\n\(rows.map(\.outline))\nshould be\n\(other.rows.map(\.outline))" }
    guard Set(rows.map(\.id)).count == rows.count else { return "two rows have one id" }
    guard presentation.textRange(ofRows: rows.indices) == storage.indices else { return "the offsets are wrong" }
    return storage == other.storage ? nil : "text: \(text.debugDescription), not \(other.text.debugDescription)"
  }
}

extension Presentation.Row {
  var outline: String {
    let state = state == .complete ? "" : " (\(state))"
    return "\(format.role.rawValue)\(state): \(marker.map { $0 + " " } ?? "")\(text)"
  }
}

extension Presentation {
  init(_ markdown: String, dialect: Dialect = .chat, options: Options = Options()) {
    self.init(options: options)
    update(to: MarkdownStream(parsing: markdown, dialect: dialect))
  }

  var outline: [String] { rows.map(\.outline) }
  var wholeRange: Range<Int> { textRange(ofRows: rows.indices) }
}

extension Reply {
  init(_ events: [WireEvent]) {
    self.init()
    for event in events { apply(event) }
  }
}

let cardBody = #"{"elements":[{"type":"text","text":"Ready"},{"type":"action.button","actionId":"go","label":"Go"}]}"#
