/// When a stream last changed in each way. It tells a renderer what to do, however many versions that has skipped.
package struct Revisions: Sendable {
  package var latest = 0
  /// The last change that did more than add to the end of the open leaf.
  package var rewrite = 0
  /// The last change that may have sealed or revised something.
  package var commit = 0

  mutating func next() -> Int {
    latest += 1
    return latest
  }
}
