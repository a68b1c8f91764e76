// The program of docs/first-steps-swift.md.
import MDChat
import MDRender
import MDView
import StreamMarkdown

var stream = MarkdownStream()
for delta in ["Steep it **fo", "ur** minutes.\n\n", "- Pour"] {
  stream.append(delta)
  let words = stream.blocks[0].inlines.map(\.plainText).joined()
  print(words, "| blocks:", stream.blocks.count, "| sealed:", stream.blocks.sealedEndIndex)
}
stream.finish()

var renderer = HTMLRenderer()
print(renderer.render(stream), terminator: "")

let response = """
  data: {"choices":[{"delta":{"content":"# Tea\\n\\nSteep it **fo"}}]}

  data: {"choices":[{"delta":{"content":"ur** min"},"finish_reason":"length"}]}


  """
let body = AsyncStream<[UInt8]> { continuation in
  continuation.yield(Array(response.utf8))
  continuation.finish()
}

let live = LiveReply()
Task { await live.receive(bytes: body) }
var presentation = Presentation()
for await reply in await live.updates() { presentation.update(to: reply) }
for row in presentation.rows { print(row.format.role, row.runs.map(\.text)) }

let outcome = await live.outcome
print(outcome.status, outcome.notices.map(\.description))
