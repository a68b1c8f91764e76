import MDBytes
import MDChat
import MDRender
import StreamMarkdown

/// What `block` asks for.
package enum CodeChoice: Sendable {
  /// It counts from 1.
  case number(Int)
  case last
  case language(String)

  init?(_ text: String) {
    switch (text, Int(text)) {
    case ("last", _): self = .last
    case (_, let number?) where number > 0: self = .number(number)
    case (_, nil) where !text.isEmpty: self = .language(LanguageName.usual(inLabel: text))
    default: return nil
    }
  }
}

/// The code of the answers, counted through all the turns.
package final class CodeForm: Form {
  private struct Code {
    let text: String
    let language: String?
    let hasOpenFence: Bool
  }

  private let choice: CodeChoice?
  private let showsControls: Bool
  private var count = 0
  /// With no choice, the last block.
  private var picked: (text: String, isCutOff: Bool)?
  private var hasWrittenCutCode = false
  /// The last block so far, if no fence has ended it. What follows shows whether it is whole.
  private var unsure: Code?
  /// How far the turn has been searched.
  private var sectionIndex = 0
  private var blockIndex = 0
  private var isInPrompt = false

  package init(choice: CodeChoice?, showsControls: Bool) {
    self.choice = choice
    self.showsControls = showsControls
  }

  /// Without its last newline, so that a shell does not run it at once, and with no control that could end a paste.
  package var clipboardText: String? { wholeCode.map { String($0.dropLast()).withControlsShownByLine } }

  /// Half a command may do what the whole never would.
  private var wholeCode: String? { picked.flatMap { $0.isCutOff ? nil : $0.text } }

  package func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner {
    sectionIndex = 0
    blockIndex = 0
    isInPrompt = turn.saved?.isPrompt == true
    return .verbatim
  }

  package func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    guard !isInPrompt else { return }
    let written = search(reply.snapshot(), into: &output)
    if reply.isFinal || reply.isInterrupted, let code = unsure.take() {
      // Plain text has no finish reason, so only its fence can tell.
      take(code, isCutOff: reply.isInterrupted || (reply.finishReason == nil && code.hasOpenFence), into: &output)
    }
    guard frame.mayRelease else { return }
    if let written { reply.release(written) }
    reply.releaseCompleteParts()
  }

  package func close(into output: inout ByteBuffer) -> Lack? {
    if case .last = choice { write(wholeCode ?? "", into: &output) }
    if hasWrittenCutCode { return Lack(message: "a block of code was cut off", status: .cutOff) }
    guard wholeCode == nil else { return nil }
    guard picked == nil else {
      return Lack(message: "the block of code was cut off, and is not given", status: .cutOff)
    }
    switch choice {
    case .number(let number) where count > 0: return Lack(message: "no code block \(number): the answer has \(count)")
    case .language(let name) where count > 0: return Lack(message: "no code in \(name)")
    default: return Lack(message: "no code in the answer")
    }
  }

  /// Returns the blocks of the open section that it has passed.
  private func search(_ snapshot: Snapshot, into output: inout ByteBuffer) -> WrittenBlocks? {
    for section in snapshot.sections[sectionIndex...] {
      if section.isAnswer {
        for block in section.outline[blockIndex..<section.outline.sealedEndIndex] { visit(block, into: &output) }
        blockIndex = section.outline.sealedEndIndex
        guard section.isComplete else { return WrittenBlocks(sectionID: section.id, blockCount: blockIndex) }
      }
      sectionIndex += 1
      blockIndex = 0
    }
    return nil
  }

  private func visit(_ block: Block, into output: inout ByteBuffer) {
    if let code = unsure.take() { take(code, isCutOff: false, into: &output) }
    for child in block.children { visit(child, into: &output) }
    guard case .code(let kind) = block.kind else { return }
    let text = block.lines.map { $0.text + "\n" }.joined()
    let code = Code(text: text, language: kind.language, hasOpenFence: block.hasOpenFence)
    if block.hasClosingFence { take(code, isCutOff: false, into: &output) } else { unsure = code }
  }

  private func take(_ code: Code, isCutOff: Bool, into output: inout ByteBuffer) {
    count += 1
    switch choice {
    case nil:
      write((count > 1 ? "\n" : "") + code.text, into: &output)
      if isCutOff { hasWrittenCutCode = true }
    case .last: break
    case .number(count): if !isCutOff { write(code.text, into: &output) }
    case .language(let name) where picked == nil && code.language.map(LanguageName.usual(inLabel:)) == name:
      if !isCutOff { write(code.text, into: &output) }
    default: return
    }
    picked = (code.text, isCutOff)
  }

  private func write(_ code: String, into output: inout ByteBuffer) {
    output.append(showsControls ? code.withControlsShownByLine : code)
  }
}
