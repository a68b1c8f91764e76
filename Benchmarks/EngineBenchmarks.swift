import CCmark
import Foundation
import MDRender
import StreamMarkdown
import TestSupport

/// The cost of a delta of four bytes, measured within this process.
struct EngineBenchmarks {
  private static let shapes = [
    ("fence", "```python\n", "total += step(total, 3)  # more\n"), ("list", "", "- an item with **bold** and `code`\n"),
    ("table", "| Name | Size |\n|---|--:|\n", "| a **pear** | 120 |\n"),
    ("quote", "", "> A paragraph with *stress*.\n>\n"),
    ("paragraph", "", "one more clause with **bold** in it, "), ("code line", "```json\n", "{\"a\": [1, 2]}, "),
    ("open formula", "$$\n", "a_1 + b^2 \\\\\n"), ("Thai paragraph", "", "น้ำขึ้นวันละสองครั้ง"),
    ("table of 30 columns", tableRow("Name") + tableRow("-"), tableRow("pear")),
  ]

  let workload: Workload

  private static func tableRow(_ cell: String) -> String { String(repeating: "| \(cell) ", count: 30) + "|\n" }

  func run() {
    for size in [3000, 100_000] {
      let (ours, theirs) = compare(at: size)
      row(
        "`append`, \(size / 1000) KB answer", ours.summary, "re-parsing with cmark: \(theirs.mean.rounded) µs",
        "\((theirs.mean / ours.mean).rounded)× faster")
    }
    let long = [workload.text(size: 1_000_000).cut(every: 4)]
    let (kept, dropped) = Samples.best({ append(long) }, { append(long, keepsBlocks: false) })
    row(
      "`append`, 1 MB, caller keeps `blocks`", kept.summary, "caller keeps none: \(dropped.mean.rounded) µs",
      (kept.mean / dropped.mean).rounded)
    interleave()
    for (name, head, unit) in Self.shapes {
      // A label with no definition keeps the first block open to revision.
      let start = "Dear [Your Name],\n\n" + head
      let texts = [400_000, 40_000].map { (start + String(repeating: unit, count: $0 / unit.utf8.count)).cut(every: 4) }
      let (large, small) = Samples.best({ paint(texts[0]) }, { paint(texts[1]) })
      row(
        "Parse and paint, 400 KB \(name)", large.summary, "40 KB: \(small.mean.rounded) µs",
        (large.mean / small.mean).rounded)
    }
  }

  func curve() -> [(size: Int, ours: Double, theirs: Double)] {
    [1000, 3000, 10_000, 30_000, 100_000, 300_000].map { size in
      let (ours, theirs) = compare(at: size)
      return (size, ours.mean, theirs.mean)
    }
  }

  /// Short answers are many, so that each size covers about the same text.
  private func compare(at size: Int) -> (ours: Samples, theirs: Samples) {
    let texts = (0..<max(1, 300_000 / size)).map { workload.text(size: size, from: $0 * max(1, size / 3000)) }
    let deltas = texts.map { $0.cut(every: 4) }
    return Samples.best({ append(deltas) }, { reparse(texts) })
  }

  private func append(_ answers: [[[UInt8]]], keepsBlocks: Bool = true) -> Samples {
    var samples = Samples()
    for deltas in answers {
      var stream = MarkdownStream()
      var kept = stream.blocks
      for delta in deltas {
        samples.time {
          stream.append(delta)
          if keepsBlocks { kept = stream.blocks }
        }
      }
      withExtendedLifetime(kept) {}
    }
    return samples
  }

  /// Twenty prefixes, evenly spaced, stand for all the deltas of an answer.
  private func reparse(_ texts: [String]) -> Samples {
    cmark_gfm_core_extensions_ensure_registered()
    let extensions = ["table", "strikethrough", "autolink", "tasklist"].map { (name: String) in
      cmark_find_syntax_extension(name)
    }
    var samples = Samples()
    for text in texts {
      for step in 0..<20 {
        samples.time {
          let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
          for syntax in extensions { cmark_parser_attach_syntax_extension(parser, syntax) }
          cmark_parser_feed(parser, text, text.utf8.count * (2 * step + 1) / 40)
          cmark_node_free(cmark_parser_finish(parser))
          cmark_parser_free(parser)
        }
      }
    }
    return samples
  }

  private func paint(_ deltas: [[UInt8]]) -> Samples {
    var stream = MarkdownStream()
    var painter = TerminalPainter(columns: 100, rows: 40)
    var samples = Samples()
    for delta in deltas {
      samples.time {
        stream.append(delta)
        _ = painter.render(stream)
      }
    }
    return samples
  }

  private func interleave() {
    let answers = (0..<1000).map { workload.text(size: 3000, from: $0).cut(every: 4) }
    var together = Samples()
    together.time {
      DispatchQueue.concurrentPerform(iterations: 2) { thread in
        var streams = (0..<500).map { _ in MarkdownStream() }
        for step in 0..<750 {
          for index in streams.indices { streams[index].append(answers[thread * 500 + index][step]) }
        }
      }
    }
    let each = together.mean * 2 / 750_000
    let alone = append(answers, keepsBlocks: false).mean
    row(
      "`append`, 1,000 streams on two threads", "\(each.rounded) µs a thread", "one at a time: \(alone.rounded) µs",
      (each / alone).rounded)
  }
}
