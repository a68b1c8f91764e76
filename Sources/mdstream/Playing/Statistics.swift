import MDChat
import StreamWire

/// The figures of `--stats`. Times are those of arrival, from the start of reading.
final class Statistics {
  private var span: ClosedRange<Duration>?
  private var byteCount = 0

  func note(_ events: [WireEvent], at now: Duration) {
    for event in events {
      switch event {
      case .text(let text), .reasoning(let text), .jsonAnswer(let text), .toolArguments(_, let text):
        span = (span?.lowerBound ?? now)...now
        byteCount += text.utf8.count
      default: break
      }
    }
  }

  func summary(of reply: Reply) -> String {
    var figures = [span.map { "first token after \(Int($0.lowerBound / .milliseconds(1))) ms" } ?? "no token"]
    // An answer that came all at once has no rate.
    if let seconds = span.map({ ($0.upperBound - $0.lowerBound) / .seconds(1) }), seconds >= 0.01 {
      let (count, unit) = reply.usage.outputTokens.map { ($0, "tokens") } ?? (byteCount, "bytes")
      figures.append("\(Int(min(1e15, max(0, Double(count) / seconds)).rounded())) \(unit)/s")
    }
    figures.append("\(byteCount) bytes")
    if let count = reply.usage.inputTokens { figures.append("\(count) tokens in") }
    if let count = reply.usage.outputTokens { figures.append("\(count) tokens out") }
    if let cost = reply.usage.cost { figures.append("cost " + Self.dollars(cost)) }
    return (figures + ["finish reason: \(Self.name(of: reply.finishReason))"]).joined(separator: ", ")
  }

  /// With two decimals, and up to four where it has them.
  private static func dollars(_ amount: Double) -> String {
    let (whole, fraction) = Int((min(1e12, amount) * 10_000).rounded()).quotientAndRemainder(dividingBy: 10_000)
    var decimals = String(10_000 + fraction).dropFirst()
    while decimals.count > 2, decimals.last == "0" { decimals.removeLast() }
    return "$\(whole).\(decimals)"
  }

  static func name(of reason: WireEvent.FinishReason?) -> String {
    switch reason {
    case .complete: "stop"
    case .toolCalls: "tool calls"
    case .waiting: "waiting"
    case .length: "length"
    case .filtered: "content filter"
    case .other(let name): name
    default: "none given"
    }
  }
}
