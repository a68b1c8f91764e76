import MDBytes
import MDJSON
import MDRender
import StreamMarkdown

extension Reply.ToolCall {
  /// The fixed words in its line.
  package struct Words {
    package var running = "running"
    package var failed = "failed"

    package init() {}
  }

  private static let summaryLength = 68
  /// Later bytes of the arguments cannot reach the line while they grow.
  static let summarisedSize = summaryLength * 8

  /// The members that say what a call is about, the most telling first.
  private static let subjectKeys: [StaticString] = [
    "command", "cmd", "commands", "pattern", "query", "queries", "url", "file_path", "filePath", "absolute_path",
    "notebook_path", "path", "dir_path", "changes", "description", "skill", "todos", "prompt",
  ]

  package var step: Section.Step {
    result.map { $0.isError ? .failed : .done } ?? (isRunByAgent ? .running : .pending)
  }

  /// Whether a result would change what is shown.
  func awaitsResult(showing detail: Reply.ToolDetail) -> Bool { result == nil && (isRunByAgent || detail == .full) }

  /// Its line, and with the detail `full` its arguments and its result.
  ///
  /// - Parameter isGrowing: Whether more of the arguments may come. Until then it shows no more than their subject.
  package func blocks(in words: Words, detail: Reply.ToolDetail, isGrowing: Bool) -> [Block] {
    let about = isGrowing ? Self.subject(in: startOfArguments) : Self.subject(in: arguments) ?? startOfArguments
    let line = line(about: Self.oneLine(about ?? ""), in: words)
    return [Block(inlines: line)] + (detail == .full && !isGrowing ? details : [])
  }

  private func line(about subject: String, in words: Words) -> [Inline] {
    var line = [Inline.strong([.text(name.withVisibleControls)])]
    if !subject.isEmpty { line += [.text(" "), .code(subject)] }
    if step == .running { line.append(.text(" (\(words.running))")) }
    if step == .failed { line.append(.text(" (\(words.failed))")) }
    return line
  }

  private var startOfArguments: String {
    let head = String(bytes: Array(json.start.utf8.prefix(Self.summarisedSize)).wholeCharacters)
    return head == "{}" ? "" : head
  }

  /// The command, the file or the query.
  private static func subject(in arguments: String) -> String? {
    guard let members = try? JSON(parsing: Array(arguments.utf8), closingAtEnd: true) else { return nil }
    guard let value = Self.subjectKeys.lazy.map({ members[$0] }).first(where: { $0.exists }) else { return nil }
    guard value.isArray else { return value.text.map { Self.shortened(Self.withoutShell($0)) } }
    let isArgumentList = members["command"].isArray
    let items = value.elements.compactMap { $0["path"].or($0["content"]).or($0["text"]).or($0).string }
    return items.joined(separator: isArgumentList ? " " : ", ")
  }

  /// Codex hands each command to a shell, as in `/bin/bash -lc 'ls'`.
  private static func withoutShell(_ command: String) -> String {
    let words = command.split(separator: " ", maxSplits: 2)
    guard words.count == 3, words[0].hasSuffix("sh"), ["-lc", "-c"].contains(words[1]) else { return command }
    guard let quote = words[2].first, quote == "'" || quote == "\"" else { return String(words[2]) }
    let script = words[2].dropFirst().dropLast()
    return words[2].last == quote && !script.contains(quote) ? String(script) : command
  }

  /// A long path keeps its end, where the file's name is.
  private static func shortened(_ text: String) -> String {
    let isLongPath = text.count > summaryLength && text.hasPrefix("/") && !text.contains(" ")
    return isLongPath ? "..." + text.suffix(summaryLength - 3) : text
  }

  private static func oneLine(_ text: String) -> String {
    var bytes: [UInt8] = []
    for byte in text.utf8.prefix(summarisedSize) where !byte.isWhitespace || bytes.last ?? .space != .space {
      bytes.append(byte.isWhitespace ? .space : byte)
    }
    let line = String(bytes: bytes.wholeCharacters.droppingLast { $0 == .space })
    let start = line.prefix(summaryLength)
    return (start.endIndex < line.endIndex ? start + "..." : line).withVisibleControls
  }
}
