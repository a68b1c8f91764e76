// The Swift in the docs, compiled and run.
import Foundation
import MDChat
import MDCheck
import MDFoundation
import MDRender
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

func show(_ body: AsyncStream<Data>, draw: (Block.ID, AttributedString) -> Void) async {
  let live = LiveReply()
  Task { await live.receive(bytes: body) }
  for await reply in await live.updates() {
    for part in reply.parts {
      guard case .text(let markdown) = part.content else { continue }
      for block in markdown.blocks {
        draw(block.id, AttributedString(runs: RunBuilder().runs(of: block)))
      }
    }
  }
}

func check(_ answer: String) {
  let report = Checker().check(Sample(markdown: answer))
  print("faults:", report.faults.count, report.findings)
}

parse()
_ = customise()
await show(
  AsyncStream {
    $0.yield(Data("Hello **there**".utf8))
    $0.finish()
  }
) { print($1.characters.count) }
check("An *answer*.")
