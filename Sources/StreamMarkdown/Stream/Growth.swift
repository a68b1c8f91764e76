import MDBytes

/// What has been added to the plain text or the line of code that a stream ends in, since it last changed otherwise.
///
/// It is only lent, and holds no reference, so that passing it on costs nothing.
@usableFromInline
package struct Growth {
  /// All that has come since ``Revisions/reshape``. A renderer knows how much of it it has had.
  @usableFromInline package let text: Bytes
  @usableFromInline package let revisions: Revisions
  /// How many of the stream's bytes lie past its safe prefix.
  @usableFromInline package let unsafeCount: Int

  @inlinable init(text: Bytes, revisions: Revisions, unsafeCount: Int) {
    self.text = text
    self.revisions = revisions
    self.unsafeCount = unsafeCount
  }
}
