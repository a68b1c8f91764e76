extension Presentation {
  /// How much space belongs above something.
  public enum Spacing: Hashable, Sendable {
    case tight
    /// See ``ViewTheme/gap``.
    case gap
    /// See ``ViewTheme/wideGap``.
    case wideGap
  }
}

/// All that grouping needs to know of a row. Only its first word can change it.
struct Placement: Equatable {
  /// The containers that a view draws around the row, outermost first.
  let frames: [Container]
  let spacing: Presentation.Spacing
  let isRightToLeft: Bool

  init(of row: Row) {
    // A list has no look beyond that of its items, which can then be laid out lazily. "Not sent" is below the bubble.
    let isStatus = row.content.role == .status
    frames = isStatus ? [] : row.containers.filter { $0.kind != .list && $0.kind != .sources }
    let standsApart = row.content.role == .heading || row.prompt != nil
    let isClose = isStatus || !row.followsGap
    isRightToLeft = row.isRightToLeft
    spacing = isClose ? .tight : standsApart ? .wideGap : .gap
  }
}

extension ViewTheme {
  /// In the size of body text.
  public func height(of spacing: Presentation.Spacing) -> Double {
    switch spacing {
    case .tight: 0
    case .gap: gap
    case .wideGap: wideGap
    }
  }
}
