import MDBytes
import MDRender
import StreamMarkdown

/// The runs of a row. They depend on the text alone, and not on the pieces in which that was added.
struct RowText: Sendable {
  /// Where the text ends, to learn later what has been added.
  struct End {
    fileprivate var runCount = 0
    fileprivate var lastRunSize = 0
    /// In UTF-16.
    fileprivate(set) var length = 0
  }

  /// A run ends at the first space past the one size, or at the other, so that a new version copies little.
  private static let softRunSize = 256
  private static let hardRunSize = 1024

  private(set) var runs = SharedList<Run>()
  private(set) var end = End()
  private var direction = TextDirection()
  /// Whether more text may join the last run.
  private var isOpen = false

  /// In UTF-16.
  @inline(__always) var length: Int { end.length }

  @inline(__always) var isRightToLeft: Bool? { direction.isRightToLeft }

  init(_ runs: [Run] = []) {
    for run in runs { append(whole: run) }
  }

  /// Adds a run that stands for one thing, such as a formula.
  mutating func append(whole run: Run) {
    runs.append(open: run)
    end = End(runCount: runs.endIndex, lastRunSize: run.text.utf8.count, length: length + run.text.utf16Count)
    isOpen = false
  }

  /// Adds text, which joins the last run if that has the same attributes.
  mutating func append(_ run: Run) {
    if !direction.isFinal, run.style.isDisjoint(with: [.code, .codeBlock]) { direction.read(run.text) }
    if isOpen { isOpen = lastRunHasAttributes(of: run) }
    run.text.withBytes { bytes in
      end.length += bytes.utf16Count
      var start = 0
      while start < bytes.count {
        let size = isOpen ? end.lastRunSize : 0
        let stop = Self.endOfRun(in: bytes, from: start, size: size)
        let piece = stop - start == bytes.count ? run.text : String(valid: bytes.part(start..<stop))
        if isOpen { lengthenLastRun(by: piece) } else { runs.append(open: run.with(text: piece)) }
        end.lastRunSize = size + stop - start
        isOpen = stop == bytes.count
        start = stop
      }
      end.runCount = runs.endIndex
    }
  }

  /// How much must go from the end of `old`, and what must be added then.
  @inline(__always) func difference(from old: RowText) -> (removedLength: Int, added: [Run]) {
    var added: [Run] = []
    var addedLength = 0
    var hasDiffered = false
    for index in runs.sharedEnd(with: old.runs)..<runs.endIndex {
      var run = runs[index]
      if !hasDiffered, index < old.runs.endIndex {
        let oldRun = old.runs[index]
        let keptCount = run.hasAttributes(of: oldRun) ? run.text.commonPrefixCount(with: oldRun.text) : 0
        hasDiffered = keptCount < run.text.utf8.count || keptCount < oldRun.text.utf8.count
        guard keptCount < run.text.utf8.count else { continue }
        if keptCount > 0 { run.text = run.text.withBytes { String(valid: $0.part(keptCount...)) } }
      }
      addedLength += run.text.utf16Count
      added.append(run)
    }
    return (old.length - length + addedLength, added)
  }

  @inline(__always) private func lastRunHasAttributes(of run: Run) -> Bool {
    runs.with(runs.endIndex - 1) { $0.hasAttributes(of: run) }
  }

  private mutating func lengthenLastRun(by text: String) {
    runs.change(at: runs.endIndex - 1) { $0.text += text }
  }

  private static func endOfRun(in bytes: Bytes, from start: Int, size: Int) -> Int {
    let first = min(start + max(0, softRunSize - size), bytes.count)
    let end = (first..<bytes.count).first { index in
      bytes[index] == .space || (size + index - start >= hardRunSize && !bytes[index].isContinuation)
    }
    return end ?? bytes.count
  }
}

extension SharedList<Run> {
  /// What a row's text has gained since it ended there.
  @inline(__always) func added(after end: RowText.End) -> [Run] {
    var added: [Run] = []
    for index in Swift.max(0, end.runCount - 1)..<endIndex {
      var run = self[index]
      if index < end.runCount { run.text = run.text.withBytes { String(valid: $0.part(end.lastRunSize...)) } }
      if !run.text.isEmpty { added.append(run) }
    }
    return added
  }
}
