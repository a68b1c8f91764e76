import Foundation

/// The times of many deltas, in microseconds.
struct Samples {
  private var times: [Double] = []

  mutating func time(_ work: () -> Void) {
    let start = DispatchTime.now()
    work()
    add(since: start)
  }

  mutating func add(since start: DispatchTime) {
    times.append(Double(DispatchTime.now().uptimeNanoseconds - start.uptimeNanoseconds) / 1000)
  }

  var mean: Double { times.reduce(0, +) / Double(times.count) }

  var summary: String {
    let sorted = times.sorted()
    return
      "\(mean.rounded) µs (median \(sorted[sorted.count / 2].rounded), p99 \(sorted[sorted.count * 99 / 100].rounded))"
  }

  /// Runs the two in turn and keeps the best of each, so that a busy moment on the machine favours neither.
  static func best(_ first: () -> Samples, _ second: () -> Samples) -> (Samples, Samples) {
    let runs = (0..<5).map { _ in (first(), second()) }
    return (runs.map(\.0).min { $0.mean < $1.mean } ?? Samples(), runs.map(\.1).min { $0.mean < $1.mean } ?? Samples())
  }
}

extension Double {
  var rounded: String { String(format: self >= 20 ? "%.0f" : self >= 2 ? "%.1f" : "%.2f", self) }
}
