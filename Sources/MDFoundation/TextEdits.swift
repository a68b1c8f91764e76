import Foundation
import MDRender
import MDView

extension NSMutableAttributedString {
  /// Applies the text edits of an update. The string must hold what the earlier edits made, and nothing else.
  ///
  /// `attributes` gives those of a run in a paragraph of this format, such as a font from a `ViewTheme`.
  public func apply(
    _ edits: [Presentation.TextEdit], attributes: (Run, Presentation.Format) -> [NSAttributedString.Key: Any]
  ) {
    beginEditing()
    defer { endEditing() }
    for edit in edits {
      let format = edit.format
      let added = NSMutableAttributedString(string: "")
      for run in edit.runs {
        added.append(NSAttributedString(string: run.text, attributes: attributes(run, format)))
      }
      replaceCharacters(in: NSRange(edit.range), with: added)
    }
  }
}

extension AttributedString {
  /// Applies the text edits of an update. The string must hold what the earlier edits made, and nothing else.
  ///
  /// The text gets the attributes of ``init(runs:images:)``, and its paragraph's format.
  public mutating func apply(_ edits: [Presentation.TextEdit]) {
    for edit in edits {
      let format = edit.format
      let pieces = edit.runs.map { run in
        var attributes = AttributeContainer(run)
        attributes[AttributeScopes.MarkdownRunAttributes.FormatKey.self] = format
        return AttributedString(run.text, attributes: attributes)
      }
      let added = pieces.dropFirst().reduce(into: pieces.first ?? AttributedString(), +=)
      replaceSubrange(range(ofUTF16: edit.range), with: added)
    }
  }

  private func range(ofUTF16 offsets: Range<Int>) -> Range<Index> {
    #if canImport(Darwin)
      // There, the view of UTF-16 needs a system of 2025.
      return Range<Index>(NSRange(offsets), in: self) ?? endIndex..<endIndex
    #else
      let start = utf16.index(startIndex, offsetBy: offsets.lowerBound)
      return start..<(offsets.isEmpty ? start : utf16.index(start, offsetBy: offsets.count))
    #endif
  }
}
