import MDBytes

/// Finds where a model has looped: the same bytes, again and again, with nothing between.
enum Repetition {
  private static let leastSize = 600
  /// Rules, padding and rows of zeros repeat too.
  private static let leastSizeWithoutLetters = 4000
  private static let leastCount = 4
  private static let longestUnit = 4096
  private static let probeSize = 24
  private static let triesPerProbe = 8

  static func spot(in text: Bytes) -> Spot? {
    for start in stride(from: 0, to: text.count - leastSize / 2, by: leastSize / 2) {
      for period in periods(ofProbeAt: start, in: text) {
        let end = start + period + text.part(start...).commonPrefixCount(with: text.part((start + period)...))
        var first = start
        while first > 0, text[first - 1] == text[first - 1 + period] { first -= 1 }
        let unit = text.part(first..<first + period)
        let hasLetters = unit.contains { $0.isLetter || $0 >= 0xE3 || (0xC3..<0xE2).contains($0) }
        let count = (end - first) / period
        guard count >= leastCount, end - first >= (hasLetters ? leastSize : leastSizeWithoutLetters) else { continue }
        let words = text.part(first..<min(end, first + 40)).drop { $0.isContinuation }.wholeCharacters
        return Spot(.repetition, at: first, "'\(String(bytes: words))' starts a loop of \(count) rounds")
      }
    }
    return nil
  }

  /// The distances at which the bytes at `start` come again.
  private static func periods(ofProbeAt start: Int, in text: Bytes) -> [Int] {
    let probe = text.part(start..<start + probeSize)
    let reach = text.part(..<min(text.count, start + longestUnit))
    var periods: [Int] = []
    var index = reach.find(probe[0], from: start + 1)
    while index < reach.count, periods.count < triesPerProbe {
      if text.part(index...).hasPrefix(probe) { periods.append(index - start) }
      index = reach.find(probe[0], from: index + 1)
    }
    return periods
  }
}
