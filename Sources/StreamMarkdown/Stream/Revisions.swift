/// When a stream last changed in each way. It tells a renderer what to do, however many versions that has skipped.
@usableFromInline
package struct Revisions: Sendable {
  package var latest = 0
  /// The last change that did more than lengthen plain text or code.
  package var reshape = 0
  /// The last change that did more than add to the end of the open leaf.
  package var rewrite = 0
  /// The last change that may have sealed or revised something.
  package var commit = 0
}
