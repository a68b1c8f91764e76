import MDBytes
import MDRender
import StreamMarkdown

extension Reply.ToolCall {
  /// The fixed words in its lines.
  package struct Words {
    package var running = "running"
    package var failed = "failed"
    package var added = "new"
    package var deleted = "deleted"
    package var begun = "in progress"
    package var dropped = "cancelled"
    package var linesLeftOut: (Int) -> String = { "\($0) lines left out" }

    package init() {}
  }

  /// How far a call has come, which decides how much of it shows.
  package enum Stage {
    /// More of its arguments may come. It shows no more than their subject.
    case growing
    case whole
    /// It has been shown without its result, and what it has for a person to read need not be said again.
    case outcome
  }

  /// What stands for a call.
  package struct Summary {
    package var blocks: [Block] = []
    package var step: Section.Step
    package var layout = Section.CallLayout()
  }

  /// Later bytes of the arguments cannot reach the line while they grow.
  static let summarisedSize = 512

  /// Whether any result is worth a line of its own, once its line has been settled.
  func awaitsResult(showing detail: Reply.ToolDetail) -> Bool { result == nil && (isRunByAgent || detail == .full) }

  /// Its line and what belongs under that. With the detail `full`, its arguments and its result follow.
  package func summary(in words: Words, detail: Reply.ToolDetail, stage: Stage) -> Summary {
    guard stage != .growing else { return growingSummary(in: words) }
    let text = arguments
    let gist = Gist.of(tool: name, arguments: text) ?? Gist(subjects: [.phrase(text == "{}" ? "" : text)])
    var writer = CallWriter(words: words, step: step == .done && gist.hasOpenItems ? .open : step)
    writer.addLine(name: name, subjects: gist.subjects)
    if detail != .full { writer.add(script: gist.script) }
    writer.add(files: gist.files)
    if let reading = gist.reading, stage != .outcome { writer.add(reading) }
    if detail == .full {
      writer.add(details: details(in: words, showsArguments: gist.reading == nil))
    } else if let result, result.isError {
      writer.add(reason: FailureReason.lines(in: result.output))
    }
    return writer.summary
  }

  private func growingSummary(in words: Words) -> Summary {
    var writer = CallWriter(words: words, step: step)
    let gist = Gist.of(tool: name, arguments: startOfArguments) ?? Gist()
    writer.addLine(name: name, subjects: gist.subjects)
    writer.add(script: gist.script)
    writer.add(files: gist.files)
    return writer.summary
  }

  private var step: Section.Step {
    result.map { $0.isError ? .failed : .done } ?? (isRunByAgent ? .running : .pending)
  }

  private var startOfArguments: String {
    String(bytes: Array(json.start.utf8.prefix(Self.summarisedSize)).wholeCharacters)
  }
}
