import MDBytes
import MDRender
import StreamMarkdown

/// The runs of a row. They depend on the text alone, and not on the pieces in which that was added.
struct RowText: Sendable {
  /// A run ends at the first space past the one size, or at the other, so that a new version copies little.
  private static let softRunSize = 256
  private static let hardRunSize = 1024

  private(set) var runs = SharedList<Run>()
  /// In UTF-16.
  private(set) var length = 0
  private var direction = TextDirection()
  /// The size of the last run, if more text may join it.
  private var openSize: Int?

  var isRightToLeft: Bool? { direction.isRightToLeft }

  init(_ runs: [Run] = []) {
    for run in runs { append(whole: run) }
  }

  /// Adds a run that stands for one thing, such as a formula.
  mutating func append(whole run: Run) {
    runs.append(open: run)
    length += run.text.utf16Count
    openSize = nil
  }

  /// Adds text, which joins the last run if that has the same attributes.
  mutating func append(_ run: Run) {
    if !direction.isFinal, run.style.isDisjoint(with: [.code, .codeBlock]) { direction.read(run.text) }
    if openSize != nil, !lastRunHasAttributes(of: run) { openSize = nil }
    run.text.withBytes { bytes in
      length += bytes.utf16Count
      var start = 0
      while start < bytes.count {
        let size = openSize ?? 0
        let end = Self.endOfRun(in: bytes, from: start, size: size)
        let piece = end - start == bytes.count ? run.text : String(bytes: bytes.part(start..<end))
        if openSize == nil { runs.append(open: run.with(text: piece)) } else { lengthenLastRun(by: piece) }
        openSize = end < bytes.count ? nil : size + end - start
        start = end
      }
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
        if keptCount > 0 { run.text = run.text.withBytes { String(bytes: $0.part(keptCount...)) } }
      }
      addedLength += run.text.utf16Count
      added.append(run)
    }
    return (old.length - length + addedLength, added)
  }

  /// A subscript would copy the run.
  private mutating func lastRunHasAttributes(of run: Run) -> Bool {
    var isAlike = false
    runs.change(at: runs.endIndex - 1) { isAlike = $0.hasAttributes(of: run) }
    return isAlike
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
