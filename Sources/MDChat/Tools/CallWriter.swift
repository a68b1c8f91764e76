import MDBytes
import MDRender
import StreamMarkdown

/// Makes the blocks that stand for a call. It cuts no subject to a width, which only a layout knows.
struct CallWriter {
  /// These bound what a call can write where there is no width.
  private static let lineSize = 4096
  private static let phraseSize = 512

  private let words: Reply.ToolCall.Words
  private(set) var summary: Reply.ToolCall.Summary

  init(words: Reply.ToolCall.Words, step: Section.Step) {
    self.words = words
    summary = Reply.ToolCall.Summary(step: step)
  }

  mutating func addLine(name: String, subjects: [Gist.Subject]) {
    var line = [Inline.strong([.text(name.withVisibleControls)])]
    for subject in subjects {
      let inlines = inlines(of: subject)
      if !inlines.isEmpty { line += [.text(" ")] + inlines }
    }
    if summary.step == .running { line.append(Self.remark(words.running)) }
    if summary.step == .failed { line.append(Self.remark(words.failed)) }
    summary.blocks.append(Block(inlines: line))
  }

  mutating func add(script: [String]) {
    guard !script.isEmpty else { return }
    let excerpt = Excerpt(of: script, head: 8, tail: 3)
    summary.blocks.append(paragraph(of: excerpt) { .code($0.cut(toSize: Self.lineSize).withVisibleControls) })
  }

  mutating func add(files: [TouchedFile]) {
    for file in files {
      let line = inlines(of: .file(file))
      summary.blocks.append(Block(inlines: line))
    }
  }

  mutating func add(_ reading: Gist.Reading) {
    summary.blocks += reading.blocks(in: words)
    if !reading.isCompact { summary.layout.isCompact = false }
  }

  /// A tool says what is wrong at the start, and a build or a test at the end.
  mutating func add(reason: [String]) {
    guard !reason.isEmpty else { return }
    let excerpt = Excerpt(of: reason, head: 2, tail: 3)
    let text = paragraph(of: excerpt) { .text($0.cut(toSize: Self.phraseSize).withVisibleControls) }
    summary.blocks.append(Block(.quote, children: [text]))
  }

  mutating func add(details: [Block]) {
    summary.blocks += details
    if !details.isEmpty { summary.layout.isCompact = false }
  }

  private mutating func inlines(of subject: Gist.Subject) -> [Inline] {
    switch subject {
    case .exact(let text):
      return text.isBlank ? [] : [.code(text.cut(toSize: Self.lineSize).withVisibleControls)]
    case .phrase(let text):
      let line = Self.oneLine(text.cut(toSize: Self.phraseSize))
      summary.layout.subjects[line] = .phrase
      return line.isEmpty ? [] : [.code(line)]
    case .file(let file):
      let path = file.path.cut(toSize: Self.lineSize).withVisibleControls
      summary.layout.subjects[path] = .path
      let fate = file.fate == .added ? words.added : file.fate == .deleted ? words.deleted : nil
      return path.isEmpty ? [] : [.code(path)] + (fate.map { [Self.remark($0)] } ?? [])
    }
  }

  private func paragraph(of excerpt: Excerpt, line: (String) -> Inline) -> Block {
    let lines = excerpt.map(line: line) { .emphasis([.text("[\(words.linesLeftOut($0))]")]) }
    return Block(inlines: Array(lines.flatMap { [.lineBreak, $0] }.dropFirst()))
  }

  private static func remark(_ word: String) -> Inline { .text(" (\(word))") }

  private static func oneLine(_ text: String) -> String {
    let words = Array(text.utf8).split { $0.isWhitespace }
    return words.map { String(bytes: $0) }.joined(separator: " ").withVisibleControls
  }
}
