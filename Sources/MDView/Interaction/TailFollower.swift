/// Decides whether a scrolling view should keep showing its end.
///
/// Text that grows takes the end out of sight too, so distance alone cannot tell. It stops following when the view
/// moves up, and follows again when the view comes down near the end.
public struct TailFollower: Hashable, Sendable {
  /// Where a scrolling view stands, in points.
  public struct Geometry: Hashable, Sendable {
    let offset: Double
    let visibleHeight: Double
    let contentHeight: Double

    /// `offset` is how much of the content lies above what is visible.
    public init(offset: Double, visibleHeight: Double, contentHeight: Double) {
      self.offset = offset
      self.visibleHeight = visibleHeight
      self.contentHeight = contentHeight
    }

    var distanceToEnd: Double { contentHeight - visibleHeight - offset }
  }

  /// Less than this is rounding.
  private static let tolerance = 2.0
  /// A reader who comes down this near to an end that keeps moving has reached it.
  private static let reach = 48.0

  /// Set it when the reader asks for the end, or sends something.
  public var isFollowing = true
  private var last: Geometry?

  /// It starts by following.
  public init() {}

  /// Takes each new geometry, and returns whether to scroll to the end now.
  @discardableResult
  public mutating func move(to new: Geometry) -> Bool {
    defer { last = new }
    let isAtEnd = new.distanceToEnd <= Self.tolerance
    guard let last else { return isFollowing && !isAtEnd }
    // Content that shrinks, or a view that grows, lowers the offset with no reader's doing.
    let wasPulledUp = new.contentHeight < last.contentHeight || new.visibleHeight > last.visibleHeight
    let hasLeft = new.offset < last.offset && !wasPulledUp
    let hasReturned = new.offset > last.offset && new.distanceToEnd <= Self.reach
    if hasLeft { isFollowing = false }
    if isAtEnd || hasReturned { isFollowing = true }
    let isResized = new.contentHeight != last.contentHeight || new.visibleHeight != last.visibleHeight
    return isFollowing && !isAtEnd && isResized
  }
}
