/// One line of a comparison of two texts.
package struct ComparedLine {
  package enum Sign: String {
    case kept = " "
    case removed = "-"
    case inserted = "+"
  }

  package let sign: Sign
  package let text: String

  /// Aligning takes quadratic time, so longer texts count as wholly replaced.
  package static let alignedLimit = 1000

  package static func all(from old: [String], to new: [String]) -> [ComparedLine] {
    guard max(old.count, new.count) <= alignedLimit else {
      return old.map { ComparedLine(sign: .removed, text: $0) } + new.map { ComparedLine(sign: .inserted, text: $0) }
    }
    var removed: Set<Int> = []
    var inserted: Set<Int> = []
    for change in new.difference(from: old, by: { $0.utf8.elementsEqual($1.utf8) }) {
      switch change {
      case .remove(let offset, _, _): removed.insert(offset)
      case .insert(let offset, _, _): inserted.insert(offset)
      }
    }
    var lines: [ComparedLine] = []
    var left = 0
    var right = 0
    while left < old.count || right < new.count {
      let sign: Sign = removed.contains(left) ? .removed : inserted.contains(right) ? .inserted : .kept
      lines.append(ComparedLine(sign: sign, text: sign == .inserted ? new[right] : old[left]))
      if sign != .inserted { left += 1 }
      if sign != .removed { right += 1 }
    }
    return lines
  }
}
