import MDBytes
import Observation

/// Keeps the groups of a model's rows.
///
/// To replace some rows, it cuts the groups at both ends of them, puts new groups between the cuts, and joins the
/// neighbours that have the same id. Nothing else is looked at.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
final class Grouping {
  typealias Item = PresentationModel.Item

  /// It is not observed itself, since most cuts are joined again at once.
  @ObservationIgnored private var storage: [RowGroup] = []
  private var revision = 0
  /// How many rows it has grouped or moved: a measure of work that does not depend on a clock.
  @ObservationIgnored private(set) var work = 0

  var groups: [RowGroup] {
    access(keyPath: \.revision)
    return storage
  }

  /// - Parameter indexOf: Where an item stood before this change.
  func replace(_ range: Range<Int>, with items: [Item], indexOf: (Item) -> Int?) {
    let oldCount = storage.count
    let start = cut(beforeRow: range.lowerBound, indexOf: indexOf)
    let end = cut(beforeRow: range.upperBound, indexOf: indexOf)
    let members = items.map { RowGroup.Member(item: $0, placement: Placement(of: $0.row)) }
    let made = RowGroup.stretches(of: members[...], atDepth: 0).map(RowGroup.init)
    work += members.count
    storage.replaceSubrange(start..<end, with: made)
    join(at: start + made.count)
    if !made.isEmpty { join(at: start) }

    let unlisted = storage.dropFirst(start).prefix(made.count + 1).filter { !$0.isListed }
    for group in unlisted { group.isListed = true }
    if !unlisted.isEmpty || storage.count != oldCount { revision += 1 }
  }

  /// Returns the index of the group that then starts with the row.
  private func cut(beforeRow row: Int, indexOf: (Item) -> Int?) -> Int {
    func firstRow(of group: RowGroup) -> Int { indexOf(group.members[0].item) ?? 0 }
    let next = storage.partitionPoint { firstRow(of: $0) < row }
    guard next > 0 else { return 0 }
    let group = storage[next - 1]
    let keptCount = row - firstRow(of: group)
    guard keptCount < group.members.count else { return next }
    work += group.members.count - keptCount
    storage.insert(RowGroup(group.members[keptCount...]), at: next)
    group.members.removeSubrange(keptCount...)
    return next
  }

  private func join(at index: Int) {
    guard index > 0, index < storage.count, storage[index - 1].id == storage[index].id else { return }
    let members = storage.remove(at: index).members
    work += members.count
    storage[index - 1].members += members
  }
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
extension PresentationModel {
  /// The rows in groups, for a lazy stack. It changes only when a group comes or goes.
  public var groups: [RowGroup] { grouping.groups }

  /// How many rows have been grouped or moved so far.
  package var groupingWork: Int { grouping.work }
}
