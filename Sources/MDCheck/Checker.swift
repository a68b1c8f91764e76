import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// Replays a sample, verifies the library's promises on it, and finds what is wrong with the answer itself.
///
/// ```swift
/// let report = Checker().check(Sample(markdown: answer))
/// if !report.isClean { print(report.problem ?? "", report.faults, report.findings) }
/// ```
public struct Checker: Sendable {
  /// The text of a rendering is wrapped at this width.
  private static let width = 80

  public var dialect: Dialect
  /// Decides the random cuts.
  public var seed: Int

  public init(dialect: Dialect = .chat, seed: Int = 0) {
    self.dialect = dialect
    self.seed = seed
  }

  /// - Complexity: O(the size of the sample), about that of parsing it byte by byte.
  public func check(_ sample: Sample) -> Report {
    var report = Report()
    let (reply, warnings) = fold([sample.bytes[...]], of: sample)
    report.problem =
      sample.problem ?? reply.failure.flatMap { $0.kind == .server || $0.kind == .cutOff ? nil : $0.message }
    guard report.problem == nil else { return report }
    if sample.format != .markdown {
      for cut in [Cut.every(1), .random(seed: seed)]
      where fold(cut.pieces(of: sample.bytes), of: sample).reply.parts != reply.parts {
        report.faults.append(Fault(.exact, "the response is read differently when it is cut \(cut)"))
      }
    }
    var firstLine = 1
    for part in reply.parts {
      if case .reasoning(let markdown) = part.content { verify(Array(markdown.source.utf8), into: &report) }
      guard case .text(let markdown) = part.content else { continue }
      let source = Array(markdown.source.utf8)
      var inspector = Inspector(source: source, firstLine: firstLine)
      report.findings += inspector.findings(in: verify(source, into: &report))
      firstLine = inspector.line(at: source.count) + 2
    }
    // A span that was cut off is not the model's mistake.
    if reply.interruption != nil {
      report.findings.removeAll { $0.kind == .leftoverMarker && $0.line == firstLine - 2 }
    }
    report.findings += warnings.map { Finding(.malformedStream, line: 1, $0) }
    if let ending = reply.interruption { report.findings.append(Finding(.cutOff, line: max(1, firstLine - 2), ending)) }
    report.rendering = rendering(of: reply)
    return report
  }

  /// Returns the finished stream.
  @discardableResult
  private func verify(_ source: [UInt8], into report: inout Report) -> MarkdownStream {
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
    return whole
  }

  private func fold(_ pieces: [ArraySlice<UInt8>], of sample: Sample) -> (reply: Reply, warnings: [String]) {
    var decoder = WireDecoder(format: sample.format)
    var reply = Reply(dialect: dialect)
    var warnings: [String] = []
    func apply(_ events: [WireEvent]) {
      for event in events { if case .warning(let text) = event { warnings.append(text) } else { reply.apply(event) } }
    }
    for piece in pieces { apply(decoder.decode(piece)) }
    apply(decoder.finish())
    return (reply, warnings)
  }

  /// Code is not highlighted, so that a better lexer changes no stored file.
  private func rendering(of reply: Reply) -> Rendering {
    var options = HTMLOptions()
    options.highlighter = nil
    var text = TextStreamRenderer(options: TextOptions(width: Self.width))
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
