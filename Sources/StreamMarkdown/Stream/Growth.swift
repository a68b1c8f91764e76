import MDBytes

/// What has been added to the plain text or the line of code that a stream ends in, since it last changed otherwise.
///
/// It is only lent, and holds no reference, so that passing it on costs nothing.
@usableFromInline
package struct Growth {
  /// All that has come since ``Revisions/reshape``. A renderer knows how much of it it has had.
  package let text: Bytes
  package let revisions: Revisions

  @usableFromInline init(text: Bytes, revisions: Revisions) {
    self.text = text
    self.revisions = revisions
  }
}
