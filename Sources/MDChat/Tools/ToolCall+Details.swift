import MDBytes
import MDJSON
import StreamMarkdown

extension Reply.ToolCall {
  /// The arguments and the result, as code. An edit is a diff.
  var details: [Block] {
    let output = result.flatMap { Self.block(of: $0.output, language: "") }
    return [argumentBlock, output].compactMap { $0 }
  }

  private var argumentBlock: Block? {
    guard let members = try? JSON(parsing: Array(arguments.utf8)) else {
      return Self.block(of: arguments, language: "")
    }
    let edits = members["edits"].isArray ? Array(members["edits"].elements) : [members]
    let diffs = edits.compactMap { Self.diff(of: $0) }
    if !diffs.isEmpty { return Self.block(of: diffs.joined(separator: "\n@@\n"), language: "diff") }
    if let command = members["command"].string { return Self.block(of: command, language: "sh") }
    return members.isObject && members.members.isEmpty ? nil : Self.block(of: arguments, language: "json")
  }

  private static func diff(of edit: JSON) -> String? {
    if let patch = edit["diff"].or(edit["patch"]).or(edit["patchText"]).string { return patch }
    let namesFile = edit["file_path"].or(edit["filePath"]).or(edit["path"]).exists
    let old = edit["old_string"].or(edit["oldString"]).or(edit["old_str"]).or(edit["oldText"])
    let new = edit["new_string"].or(edit["newString"]).or(edit["new_str"]).or(edit["newText"])
    guard let text = new.or(namesFile ? edit["content"] : .missing).string else { return nil }
    let compared = ComparedLine.all(from: lines(of: old.string ?? ""), to: lines(of: text))
    return compared.map { $0.sign.rawValue + $0.text }.joined(separator: "\n")
  }

  private static func block(of text: String, language: String) -> Block? {
    let lines = lines(of: text)
    return lines.isEmpty ? nil : Block(.code(Block.Code(info: language)), lines: lines.map { CodeLine($0) })
  }

  private static func lines(of text: String) -> [String] {
    var lines = text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }
    if lines.last?.isEmpty == true { lines.removeLast() }
    return lines.map { String($0) }
  }
}
