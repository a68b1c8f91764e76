import MDChat
import StreamWire

/// What a chat front pays for a reply, besides its markdown.
struct ReplyBenchmarks {
  private static let fragmentCount = 50_000

  let workload: Workload

  func run() {
    let (arguments, text) = Samples.best(
      { apply(.toolArguments(id: "call", fragment: "abc ")) }, { apply(.text("abc ")) })
    row(
      "A fragment of tool arguments, with its snapshot", arguments.summary, "of text: \(text.mean.rounded) µs",
      (arguments.mean / text.mean).rounded)
    compareReading()
  }

  private func apply(_ event: WireEvent) -> Samples {
    var reply = Reply()
    reply.apply(.toolCall(id: "call", name: "write"))
    reply.apply(.toolArguments(id: "call", fragment: #"{"text": ""#))
    var samples = Samples()
    for _ in 0..<Self.fragmentCount {
      samples.time {
        reply.apply(event)
        _ = reply.snapshot()
      }
    }
    return samples
  }

  private func compareReading() {
    var reply = Reply()
    for scalar in workload.text(size: 200_000).unicodeScalars { reply.apply(.text(String(scalar))) }
    let lines = reply.text.split(separator: "\n").map(String.init)
    let (ours, theirs) = Samples.best({ read { reply.text } }, { read { lines.joined() } })
    row(
      "`reply.text` of 200 KB", ours.summary, "`joined()` of its lines: \(theirs.mean.rounded) µs",
      (ours.mean / theirs.mean).rounded)
  }

  private func read(_ text: () -> String) -> Samples {
    var samples = Samples()
    for _ in 0..<100 { samples.time { precondition(!text().isEmpty) } }
    return samples
  }
}
