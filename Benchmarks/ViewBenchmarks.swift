import Foundation
import MDChat
import MDFoundation
import MDRender
import MDView
import StreamMarkdown
import TestSupport

/// The whole path from a delta to an updated text storage.
struct ViewBenchmarks {
  private static let shapes = [
    ("paragraph", "", "one more clause with **bold** in it, "), ("list", "", "- an item with **bold** and `code`\n"),
    ("table", "| Name | Size |\n|---|--:|\n", "| a **pear** | 120 |\n"),
    ("fence", "```python\n", "total += step(total, 3)  # more\n"),
  ]

  let workload: Workload

  func run() {
    let answers = stride(from: 0, to: workload.answers.count, by: 15).map { workload.answers[$0] }
    let yardstick = convertBlocks(answers)
    run("a UTF-16 buffer", storage: Buffer(), answers: answers, beside: yardstick)
    run("an `AttributedString`", storage: AttributedString(), answers: answers, beside: yardstick)
  }

  private func run(_ kind: String, storage: some TextStorage, answers: [String], beside yardstick: Samples) {
    let ours = edit(storage, with: answers)
    row(
      "Delta to \(kind), every 15th answer", ours.summary,
      "converting each changed block: \(yardstick.mean.rounded) µs", "\((yardstick.mean / ours.mean).rounded)× faster")
    for (name, head, unit) in Self.shapes {
      let texts = [300_000, 3000].map { head + String(repeating: unit, count: $0 / unit.utf8.count) }
      let (large, small) = Samples.best(
        { edit(storage, with: [texts[0]]) }, { edit(storage, with: Array(repeating: texts[1], count: 20)) })
      row(
        "The same, 300 KB \(name)", large.summary, "3 KB: \(small.mean.rounded) µs", (large.mean / small.mean).rounded)
    }
  }

  private func deltas(of text: String) -> [String] {
    var pending: [UInt8] = []
    return text.cut(every: 4).compactMap { piece in
      pending += piece
      guard let delta = String(bytes: pending, encoding: .utf8) else { return nil }
      pending = []
      return delta
    }
  }

  private func edit(_ empty: some TextStorage, with texts: [String]) -> Samples {
    var samples = Samples()
    for text in texts {
      var reply = Reply()
      var presentation = Presentation()
      var storage = empty
      for delta in deltas(of: text) {
        samples.time {
          reply.apply(.text(delta))
          storage.apply(presentation.update(to: reply).textEdits)
        }
      }
    }
    return samples
  }

  /// What a view does without `MDView`.
  private func convertBlocks(_ texts: [String]) -> Samples {
    var samples = Samples()
    for text in texts {
      var reply = Reply()
      var shown: [Block.ID: (revision: Int, text: AttributedString)] = [:]
      for delta in deltas(of: text) {
        samples.time {
          reply.apply(.text(delta))
          guard case .text(let markdown) = reply.parts.last?.content else { return }
          for block in markdown.blocks where shown[block.id]?.revision != block.revision {
            shown[block.id] = (block.revision, AttributedString(runs: RunBuilder().runs(of: block)))
          }
        }
      }
    }
    return samples
  }
}

private protocol TextStorage {
  mutating func apply(_ edits: [Presentation.TextEdit])
}

extension AttributedString: TextStorage {}

/// The least that a text storage does, which shows this package's share of the cost.
private struct Buffer: TextStorage {
  private var units: [(value: UInt16, style: Run.Style, role: Presentation.Format.Role)] = []

  mutating func apply(_ edits: [Presentation.TextEdit]) {
    for edit in edits {
      let role = edit.format.role
      units.replaceSubrange(edit.range, with: edit.runs.flatMap { run in run.text.utf16.map { ($0, run.style, role) } })
    }
  }
}
