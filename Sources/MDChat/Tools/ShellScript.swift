import MDBytes
import MDJSON

/// What a call gives to a shell.
struct ShellScript {
  let source: String

  /// From one string, or from a program and its arguments.
  init?(command: JSON) {
    guard let source = command.string.map({ Self.withoutShell($0) }) ?? Self.source(ofWords: command) else {
      return nil
    }
    self.source = source
  }

  /// From several commands that run one after another.
  init?(commands: JSON) {
    let lines = commands.elements.compactMap { $0.string }
    guard !lines.isEmpty else { return nil }
    source = lines.joined(separator: "\n")
  }

  /// Those that say something. A patch that it applies is left out, since ``files`` sums that up.
  var lines: [String] {
    let all = source.lines.filter { !$0.isBlank }
    guard let patch = Self.patch(in: all) else { return all }
    return Array(all[..<patch.lowerBound] + all[(patch.upperBound + 1)...])
  }

  var files: [TouchedFile] { source.lines.contains(Patch.opening) ? Patch.files(in: source) : [] }

  /// Lines between the same markers that no `apply_patch` takes would be run, and so must show.
  private static func patch(in lines: [String]) -> ClosedRange<Int>? {
    guard let start = lines.firstIndex(of: Patch.opening), start > 0 else { return nil }
    let command = Array(lines[start - 1].utf8)
    let takesPatch = command.contains(text: "apply_patch <<") || command.elementsEqual("apply_patch".utf8)
    guard takesPatch, let end = lines[start...].firstIndex(of: Patch.closing) else { return nil }
    return start...end
  }

  private static func source(ofWords list: JSON) -> String? {
    let words = list.elements.compactMap { $0.text }
    guard let program = words.first else { return nil }
    if words.count == 3, isShell(program, flag: words[1]) { return words[2] }
    if program == "apply_patch" { return words.joined(separator: "\n") }
    return words.map { quoted($0) }.joined(separator: " ")
  }

  private static func quoted(_ word: String) -> String {
    let isPlain = !word.isEmpty && !word.utf8.contains { $0.isWhitespace || $0.isAny(of: "'\";&|<>") }
    return isPlain ? word : "'" + word.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }

  private static func isShell(_ program: String, flag: String) -> Bool {
    let name = program.split(separator: "/").last.map { String($0) } ?? ""
    return ["sh", "bash", "zsh", "dash"].contains(name) && ["-lc", "-c"].contains(flag)
  }

  /// Codex hands each command to a shell, as in `/bin/bash -lc 'ls'`.
  private static func withoutShell(_ command: String) -> String {
    let words = command.split(separator: " ", maxSplits: 2)
    guard words.count == 3, isShell(String(words[0]), flag: String(words[1])) else { return command }
    guard let quote = words[2].first, quote == "'" || quote == "\"" else { return String(words[2]) }
    let script = words[2].dropFirst().dropLast()
    return words[2].last == quote && !script.contains(quote) ? String(script) : command
  }
}
