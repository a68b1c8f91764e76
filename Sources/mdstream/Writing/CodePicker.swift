import MDRender
import StreamMarkdown

/// What `--block` asks for.
enum CodeChoice {
  /// It counts from 1.
  case number(Int)
  case last
  case language(String)

  private static let aliases = [
    "bash": "sh", "shell": "sh", "zsh": "sh", "py": "python", "python3": "python", "js": "javascript",
    "ts": "typescript",
    "yml": "yaml", "rs": "rust", "rb": "ruby", "c++": "cpp", "golang": "go", "md": "markdown", "cs": "csharp",
    "c#": "csharp",
  ]

  init?(_ text: String) {
    guard !text.isEmpty, Int(text) ?? 1 > 0 else { return nil }
    self = text == "last" ? .last : Int(text).map { .number($0) } ?? .language(Self.usualName(of: text))
  }

  static func usualName(of language: String) -> String {
    let name = String(language.lowercased().prefix { !":,{".contains($0) })
    return aliases[name] ?? name
  }
}

/// Takes the code out of the answers, counting through all the inputs.
final class CodePicker {
  private let choice: CodeChoice?
  private var count = 0
  /// With no choice, the last block.
  private var picked: String?
  /// What has been picked for good, and not yet written.
  private var ready = ""

  init(choice: CodeChoice?) {
    self.choice = choice
  }

  /// Without its last newline, so that a shell does not run it at once, and with no control that could end a paste.
  var clipboardText: String? { picked.map { String($0.dropLast()).withControlsShownByLine } }

  /// Why there is nothing to write, if so.
  var absence: String? {
    guard picked == nil else { return nil }
    switch choice {
    case .number(let number) where count > 0: return "no code block \(number): the answer has \(count)"
    case .language(let name) where count > 0: return "no code in \(name)"
    default: return "no code in the answer"
    }
  }

  /// Returns the code that can be written now.
  func take(showsControls: Bool) -> String {
    defer { ready = "" }
    return showsControls ? ready.withControlsShownByLine : ready
  }

  func finish(showsControls: Bool) -> String {
    if case .last = choice { ready = picked ?? "" }
    return take(showsControls: showsControls)
  }

  fileprivate func visit(_ block: Block) {
    for child in block.children { visit(child) }
    guard case .code(let code) = block.kind else { return }
    count += 1
    let text = block.lines.map { $0.text + "\n" }.joined()
    switch choice {
    case nil: ready += (count > 1 ? "\n" : "") + text
    case .last: break
    case .number(count): ready = text
    case .language(code.language.map(CodeChoice.usualName) ?? "") where picked == nil: ready = text
    default: return
    }
    picked = text
  }
}

/// How far one answer has been searched for code.
struct CodeCursor {
  private var section = 0
  private var block = 0

  mutating func advance(in snapshot: Snapshot, picker: CodePicker) {
    while section < snapshot.sections.endIndex {
      let current = snapshot.sections[section]
      if current.isAnswer {
        while block < current.outline.endIndex, current.outline[block].isSealed {
          picker.visit(current.outline[block])
          block += 1
        }
        guard current.isComplete else { return }
      }
      section += 1
      block = 0
    }
  }
}

extension String {
  /// With symbols for all controls but newlines and tabs.
  var withControlsShownByLine: String {
    let lines = utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).map { line in
      line.split(separator: UInt8(ascii: "\t"), omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self).withVisibleControls }.joined(separator: "\t")
    }
    return lines.joined(separator: "\n")
  }
}
