// The Swift in the docs, compiled and run.
import Foundation
import MDChat
import MDCheck
import MDFoundation
import MDRender
import MDView
import StreamMarkdown
import StreamWire

func parse() {
  var stream = MarkdownStream(dialect: .chat)
  let update = stream.append("Some **bo")
  print(update.changes, stream.safePrefix)
  print(stream.blocks[0].inlines[1])  // strong([text("bo")]), with no marker
  stream.append("ld** text")
  stream.finish()

  var renderer = HTMLRenderer()
  print(renderer.render(stream))  // <p>Some <strong>bold</strong> text</p>

  for block in stream.blocks {
    switch block.kind {
    case .paragraph: print(block.inlines.map(\.plainText).joined())
    case .code(let code): print(code.language ?? "code", block.lines.map(\.text))
    default: print(block.children.count)
    }
  }
}

func customise() -> (Dialect, HTMLOptions) {
  var dialect = Dialect.chat
  dialect.rules.remove(.math)

  var options = HTMLOptions()
  options.addresses.schemes = ["https"]
  options.addresses.imageOrigins = ["https://cdn.example"]
  options.replacements = [BlockReplacement(where: { $0 == .thematicBreak }) { _ in "<p>⁂</p>\n" }]
  return (dialect, options)
}

func show(_ body: AsyncStream<Data>, storage: NSMutableAttributedString) async {
  let live = LiveReply()
  Task { await live.receive(bytes: body) }
  var presentation = Presentation()
  for await reply in await live.updates() {
    let changes = presentation.update(to: reply)
    storage.apply(changes.textEdits) { run, format in attributes(ViewTheme.light.look(of: run, in: format)) }
  }
  for await reply in await live.updates() { print(reply.status, reply.parts.count) }
}

func attributes(_ look: ViewTheme.Look) -> [NSAttributedString.Key: Any] { [.init("bold"): look.isBold] }

func convert(_ block: Block) -> AttributedString {
  let text = AttributedString(runs: RunBuilder().runs(of: block))
  return text
}

func converse(in file: URL, post: @escaping @Sendable (Conversation) -> AsyncStream<Data>) async throws {
  let hasFile = FileManager.default.fileExists(atPath: file.path)
  let saved = hasFile ? try Conversation(contentsOf: file) : Conversation()
  let chat = LiveConversation(saved) { conversation, live in
    await live.receive(bytes: post(conversation))
  }
  await chat.send("Why two tides?")
  try await chat.conversation.write(to: file)
}

func resume(_ chat: LiveConversation, reopen: @escaping @Sendable (Conversation, String?) -> AsyncStream<Data>) async {
  await chat.resume { conversation, live, point in
    await live.receive(bytes: reopen(conversation, point.lastEventID))
  }
}

func search(_ presentation: inout Presentation) -> Presentation.Changes {
  let hits = presentation.find("leaves")
  let changes = presentation.highlight(hits, current: 0)
  return changes
}

func addSpans() -> Dialect {
  var dialect = Dialect.chat
  dialect.spans = [.prefixed("@", name: "mention"), .delimited("【", "】", name: "source"), .tag("cite")]
  return dialect
}

func paint() {
  var painter = TerminalPainter(columns: 80, rows: 24)
  var stream = MarkdownStream(definitions: .laterText)
  for delta in ["Some **bo", "ld** text"] {
    stream.append(delta)
    print(painter.render(stream), terminator: "")
  }
  stream.finish()
  print(painter.render(stream), terminator: "")
}

func decode(_ body: AsyncStream<Data>) async {
  var decoder = WireDecoder()
  for await bytes in body { print(decoder.decode(bytes)) }
  print(decoder.finish())
}

func fold(_ bytes: Data) {
  var decoder = WireDecoder()
  var renderer = HTMLRenderer()
  var reply = Reply()
  for event in decoder.decode(bytes) { reply.apply(event) }
  for event in decoder.finish() { reply.apply(event) }
  print(renderer.render(reply.snapshot()), terminator: "")
}

func body(of text: String) -> AsyncStream<Data> {
  AsyncStream {
    $0.yield(Data(text.utf8))
    $0.finish()
  }
}

func check(_ answer: String) {
  var checker = Checker()
  checker.rules = [Checker.Rule("no-title") { $0.kind == .heading(level: 1) ? "the answer has a title" : nil }]
  let report = checker.check(Sample(markdown: answer))
  if !report.isClean { print(report.problem ?? "", report.faults, report.findings) }
  print("clean:", report.isClean)
}

parse()
_ = customise()
await show(body(of: "Hello **there**"), storage: NSMutableAttributedString(string: ""))
_ = MarkdownStream(parsing: "@a", dialect: addSpans()).blocks.map(convert)
let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
try await converse(in: file) { _ in body(of: "The moon.") }
try FileManager.default.removeItem(at: file)
paint()
await decode(body(of: "Hello"))
fold(Data("Hello".utf8))
check("An *answer*.")
