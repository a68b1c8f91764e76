/// Keeps the work of previews linear in the text when a long stretch cannot settle, such as an endless heading.
///
/// Real answers never use it up. Once it is, a preview lags until enough new bytes have paid for it.
struct PreviewBudget: Sendable {
  /// A preview of less than this is free.
  private static let freeSize = 3072
  private static let initial = 6 << 20
  private static let perByte = 4

  private var spent = 0

  /// Returns whether a preview of `size` bytes may go ahead.
  mutating func spend(on size: Int, received: Int) -> Bool {
    guard size > Self.freeSize else { return true }
    // What was not needed earlier cannot all be spent later.
    spent = max(spent, received * Self.perByte)
    guard spent <= Self.initial + received * Self.perByte else { return false }
    spent += size
    return true
  }
}
