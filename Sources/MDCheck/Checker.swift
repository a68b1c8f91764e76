import MDChat
import MDRender
import StreamMarkdown

/// Replays a sample, verifies the library's promises on it, and finds what is wrong with the answer itself.
///
/// ```swift
/// var checker = Checker()
/// checker.rules = [Checker.Rule("no-title") { $0.kind == .heading(level: 1) ? "the answer has a title" : nil }]
/// let report = checker.check(Sample(markdown: answer))
/// if !report.isClean { print(report.problem ?? "", report.faults, report.findings) }
/// ```
public struct Checker: Sendable {
  /// A rule of your own.
  public struct Rule: Sendable {
    let name: String
    let check: @Sendable (Block) -> String?

    /// `check` gets each block, at any depth, and returns what is wrong with it.
    public init(_ name: String, check: @escaping @Sendable (Block) -> String?) {
      self.name = name
      self.check = check
    }
  }

  /// The text of a rendering is wrapped at this width.
  private static let width = 80

  /// The kind of markdown.
  public var dialect: Dialect
  /// Decides the random cuts.
  public var seed: Int
  /// The built-in rules to apply.
  public var kinds = Set(Finding.Kind.all)
  /// Your own rules, which are all applied.
  public var rules: [Rule] = []
  /// Any other link is a finding.
  public var addresses = AddressPolicy()
  /// Whether to replay the sample for ``Report/faults``, which takes most of the time.
  public var verifiesPromises = true
  /// Whether to fill in ``Report/rendering``.
  public var renders = true

  /// A checker of all the built-in rules, and of the promises.
  public init(dialect: Dialect = .chat, seed: Int = 0) {
    self.dialect = dialect
    self.seed = seed
  }

  /// - Complexity: O(the size of the sample), about that of parsing it byte by byte.
  public func check(_ sample: Sample) -> Report {
    var report = Report()
    let reading = Reading(of: sample, cutInto: [sample.bytes[...]], dialect: dialect)
    report.outcome = reading.outcome
    report.problem = sample.problem ?? reading.problem
    guard report.problem == nil else { return report }
    if verifiesPromises { verify(sample, readAs: reading.reply, into: &report) }
    report.findings = findings(in: reading, callsTools: sample.callsTools).filter { finding in
      if case .custom = finding.kind { true } else { kinds.contains(finding.kind) }
    }
    report.lacksAnswer = reading.reply.isBlank && !sample.callsTools
    report.markdown = reading.reply.text
    report.finishReason = reading.reply.finishReason
    if renders { report.rendering = rendering(of: reading.reply) }
    return report
  }

  private func findings(in reading: Reading, callsTools: Bool) -> [Finding] {
    let reply = reading.reply
    var found: [Finding] = []
    var firstLine = 1
    for part in reply.parts where !part.author.isSubagent {
      guard case .text(let markdown) = part.content else { continue }
      let source = Array(markdown.source.utf8)
      var inspector = Inspector(source: source, firstLine: firstLine, checker: self)
      found += inspector.findings(in: MarkdownStream(parsing: markdown.source, dialect: dialect))
      firstLine = inspector.line(at: source.count) + 2
    }
    let lastLine = max(1, firstLine - 2)
    // What was cut off is not the model's mistake.
    if reply.interruption != nil {
      found.removeAll { [.leftoverMarker, .invalidJSON].contains($0.kind) && $0.line == lastLine }
    }
    found += reading.warnings.map { Finding(.malformedStream, line: 1, $0) }
    if reading.hasThinkTags { found.append(Finding(.leakedReasoning, line: 1, "the text starts with reasoning")) }
    found += reply.leakedMarkup.map { Finding(.controlToken, line: lastLine, "the text holds '\($0)'") }
    if reading.isEmpty, !callsTools { found.append(Finding(.empty, line: 1, "the answer is empty")) }
    return found + (reply.interruption.map { [Finding(.cutOff, line: lastLine, $0)] } ?? [])
  }

  private func verify(_ sample: Sample, readAs reply: Reply, into report: inout Report) {
    for cut in sample.format == .markdown ? [] : [Cut.every(1), .random(seed: seed)]
    where Reading(of: sample, cutInto: cut.pieces(of: sample.bytes), dialect: dialect).reply.parts != reply.parts {
      report.faults.append(Fault(.exact, "the response is read differently when it is cut \(cut)"))
    }
    for part in reply.parts {
      switch part.content {
      case .text(let markdown), .reasoning(let markdown): verify(Array(markdown.source.utf8), into: &report)
      default: break
      }
    }
  }

  private func verify(_ source: [UInt8], into report: inout Report) {
    var whole = MarkdownStream(dialect: dialect)
    whole.append(source)
    whole.finish()
    report.faults += Exactness.faults(of: source, dialect: dialect)
    if whole.exceededLimits.isEmpty { report.faults += Wholeness.faults(of: whole, source: source) }
    for cut in [Cut.every(1), .every(4), .random(seed: seed), .random(seed: seed &+ 1)] {
      var replay = Replay(dialect: dialect, countsRetractions: cut == .every(4))
      for piece in cut.pieces(of: source) where replay.fault == nil { replay.append(piece) }
      replay.finish(expecting: whole.blocks)
      if let fault = replay.fault { report.faults.append(Fault(fault.promise, "cut \(cut), \(fault.message)")) }
      report.frameCount += replay.frameCount
      report.retractionCount += replay.retractionCount
    }
  }

  /// Code is not highlighted and diagrams are not drawn, so that a better lexer or layout changes no stored file.
  private func rendering(of reply: Reply) -> Rendering {
    var options = HTMLOptions()
    options.highlighter = nil
    var textOptions = TextOptions(width: Self.width)
    textOptions.drawsDiagrams = false
    var text = TextStreamRenderer(options: textOptions)
    var html = HTMLRenderer(options: options)
    let snapshot = reply.snapshot(showsReasoning: true)
    return Rendering(text: text.render(snapshot), html: html.render(snapshot), ending: reply.interruption ?? "complete")
  }
}

extension Reply {
  fileprivate var interruption: String? {
    if let failure {
      return failure.kind == .server ? "server error: \(failure.message.withVisibleControls)" : "the stream was cut off"
    }
    return finishReason == .length
      ? "stopped by the token limit" : finishReason == .filtered ? "stopped by a content filter" : nil
  }
}
