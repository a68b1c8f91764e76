import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// Makes the rows of what is not markdown.
struct PartRowMaker {
  let id: Row.ID
  let options: Presentation.Options

  /// Nil for a part that has no place of its own.
  func row(of part: Reply.Part) -> Row? {
    var row: Row
    switch part.content {
    case .toolCall where options.toolDetail == .hidden: return nil
    case .toolCall(let call):
      let summary = call.summary(in: callWords, detail: options.toolDetail, stage: part.isComplete ? .whole : .growing)
      let mark = Run(Glyphs.unicode.mark(of: summary.step) + " ", style: .marker)
      row = Row(Row.Head(id: id, content: .toolCall(call)), body: RowText([mark] + options.runs(of: summary.blocks)))
    case .attachment(let attachment): row = self.row(of: attachment, id: id)
    case .handoff(let handoff):
      row = self.row(.handoff(handoff), saying: options.translate(.handoff(handoff)).withVisibleControls)
    case .note(let text): row = self.row(.note, saying: text.withVisibleControls)
    case .card(let card):
      row = Row(
        Row.Head(id: id, content: .card(card)), body: RowText(options.runs(of: card.blocks(in: options.cardWords))))
    case .text, .reasoning, .source, .value: return nil
    }
    if part.author != .model { enclose(&row, in: .author(part.author)) }
    row.state = part.isComplete ? .complete : .growing
    return row
  }

  /// The user's text is shown as it was typed.
  func rows(of prompt: Conversation.Prompt, version: Conversation.Version?) -> [Row] {
    let lines = prompt.text.split(omittingEmptySubsequences: false) { $0.isNewline }
    let hasText = !lines.allSatisfy { $0.isEmpty } || prompt.attachments.isEmpty
    var rows = hasText ? [row(.paragraph, saying: lines.joined(separator: .lineSeparator))] : []
    rows += zip(1..., prompt.attachments).map { row(of: $1, id: numbered($0)) }
    if prompt.delivery == .failed {
      rows.append(row(.delivery(.failed), saying: options.translate(.delivery(.failed)), id: numbered(-1)))
    }
    for index in rows.indices { rows[index].head.containers = [Container(id: rows[0].id, kind: .user)] }
    rows[0].head.openedCount = 1
    rows[0].head.message = Boxed(wrappedValue: .init(prompt: prompt, version: version, timestamp: prompt.timestamp))
    return rows
  }

  func row(of footer: MessageRows.Footer, timestamp: Double?) -> Row? {
    guard let status = footer.status else { return nil }
    let stop = status == .finished ? footer.stop.map(Presentation.Phrase.cutShort) : nil
    let phrase =
      footer.failure.map(Presentation.Phrase.failure) ?? stop ?? (status == .finished ? nil : .status(status))
    var row = row(.status(status, failure: footer.failure), saying: phrase.map(options.translate) ?? "")
    row.state = [.finished, .cancelled, .failed].contains(status) ? .complete : .growing
    row.head.message = Boxed(wrappedValue: .init(version: footer.version, timestamp: timestamp))
    return row
  }

  /// A title, and a numbered list.
  func rows(of sources: [WireEvent.Source]) -> [Row] {
    guard !sources.isEmpty else { return [] }
    let frame = Container(id: numbered(1), kind: .sources)
    let list = Container(id: numbered(2), kind: .list)
    let titleHead = Row.Head(id: frame.id, content: .title, containers: [frame], openedCount: 1)
    let items = zip(1..., sources).map { position, source in
      let marker = "\(position)."
      let kind = Container.Kind.item(Block.Item(number: position), position: position, marker: marker)
      let item = Container(id: numbered(position + 2), kind: kind)
      let head = Row.Head(
        id: item.id, content: .source(source), containers: [frame, list, item], openedCount: position == 1 ? 2 : 1,
        followsGap: false, marker: marker)
      return Row(head, body: RowText(options.runs(of: [Block(inlines: [source.inline])])))
    }
    return [Row(titleHead, body: RowText([Run(options.translate(.sources))]))] + items
  }

  private var callWords: Reply.ToolCall.Words {
    var words = Reply.ToolCall.Words()
    words.running = options.translate(.running)
    words.failed = options.translate(.failed)
    words.added = options.translate(.newFile)
    words.deleted = options.translate(.deletedFile)
    words.begun = options.translate(.taskInProgress)
    words.dropped = options.translate(.taskCancelled)
    words.linesLeftOut = { options.translate(.linesLeftOut($0)) }
    return words
  }

  private func numbered(_ ordinal: Int) -> Row.ID { Row.ID(message: id.message, part: id.part, ordinal: ordinal) }

  private func row(of attachment: WireEvent.Attachment, id: Row.ID) -> Row {
    let block = attachment.block(imageWord: options.translate(.picture), fileWord: options.translate(.file))
    return Row(Row.Head(id: id, content: .attachment(attachment)), body: RowText(options.runs(of: [block])))
  }

  private func row(_ content: Row.Content, saying text: String, id: Row.ID? = nil) -> Row {
    var body = RowText()
    body.append(Run(Controls.shown(in: text, context: .prose)))
    return Row(Row.Head(id: id ?? self.id, content: content), body: body)
  }

  private func enclose(_ row: inout Row, in kind: Container.Kind) {
    row.head.containers = [Container(id: id, kind: kind)]
    row.head.openedCount = 1
  }
}
