import MDBytes
import MDJSON
import StreamMarkdown

extension Reply.ToolCall {
  /// A result may be a megabyte of JSON on one line.
  private static let resultLineSize = 2048

  /// The arguments and the result, as code. An edit is a diff.
  func details(in words: Words, showsArguments: Bool) -> [Block] {
    [showsArguments ? argumentBlock : nil, resultBlock(in: words)].compactMap { $0 }
  }

  private func resultBlock(in words: Words) -> Block? {
    guard let result else { return nil }
    let lines = result.isError ? FailureReason.withoutWrappers(result.output.lines) : result.output.lines
    let shown = Excerpt(of: lines, head: 30, tail: 10).map(
      line: { $0.cut(toSize: Self.resultLineSize) }, omission: { "[\(words.linesLeftOut($0))]" })
    return Self.block(of: shown, language: "")
  }

  private var argumentBlock: Block? {
    let text = arguments
    guard let members = try? JSON(parsing: Array(text.utf8)) else {
      return Self.block(of: text.lines, language: Patch.files(in: text).isEmpty ? "" : "diff")
    }
    let list = members["edits"].or(members["changes"])
    let edits = list.isArray ? Array(list.elements) : [members]
    let diffs = edits.compactMap { Self.diff(of: $0) }
    if !diffs.isEmpty { return Self.block(of: diffs.joined(separator: "\n@@\n").lines, language: "diff") }
    if let script = ShellScript(command: members["command"].or(members["cmd"])), !members["path"].exists {
      return Self.block(of: script.source.lines, language: "sh")
    }
    return members.isObject && members.members.isEmpty ? nil : Self.block(of: text.lines, language: "json")
  }

  private static func diff(of edit: JSON) -> String? {
    if let patch = edit["diff"].or(edit["patch"]).or(edit["patchText"]).string { return patch }
    if let patch = edit["input"].string, !Patch.files(in: patch).isEmpty { return patch }
    let namesFile = TouchedFile(change: edit) != nil
    let old = edit["old_string"].or(edit["oldString"]).or(edit["old_str"]).or(edit["oldText"])
    let new = edit["new_string"].or(edit["newString"]).or(edit["new_str"]).or(edit["newText"])
    guard let text = new.or(namesFile ? edit["content"] : .missing).string else { return nil }
    let compared = ComparedLine.all(from: (old.string ?? "").lines, to: text.lines)
    return compared.map { $0.sign.rawValue + $0.text }.joined(separator: "\n")
  }

  private static func block(of lines: [String], language: String) -> Block? {
    lines.isEmpty ? nil : Block(.code(Block.Code(info: language)), lines: lines.map { CodeLine($0) })
  }
}
