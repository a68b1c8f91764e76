import MDRender

enum Diff {
  private static let context = 2
  private static let lineLimit = 40
  /// Only this many lines from the first difference are aligned, since aligning takes quadratic time.
  private static let reach = 1000

  /// Nil if the lines are the same.
  static func unified(from old: [String], to new: [String]) -> String? {
    guard !old.elementsEqual(new, by: { $0.utf8.elementsEqual($1.utf8) }) else { return nil }
    let start = max(0, zip(old, new).prefix { $0.utf8.elementsEqual($1.utf8) }.count { _ in true } - context)
    let rows = align(Array(old[start...].prefix(reach)), with: Array(new[start...].prefix(reach)))
    var lines: [String] = []
    var number = start
    var lastShown = -2
    for (index, row) in rows.enumerated() {
      if row.sign != "+" { number += 1 }
      guard
        rows[max(0, index - context)...].prefix(min(index, context) + context + 1).contains(where: { $0.sign != " " })
      else { continue }
      if index > lastShown + 1 { lines.append("@@ line \(max(1, number)) @@") }
      lines.append("\(row.sign)\(row.text.withVisibleControls)")
      lastShown = index
    }
    if lines.count > lineLimit { lines.replaceSubrange(lineLimit..., with: ["(and more)"]) }
    return lines.joined(separator: "\n") + "\n"
  }

  private static func align(_ old: [String], with new: [String]) -> [(sign: Character, text: String)] {
    var removed: Set<Int> = []
    var inserted: Set<Int> = []
    for change in new.difference(from: old, by: { $0.utf8.elementsEqual($1.utf8) }) {
      switch change {
      case .remove(let offset, _, _): removed.insert(offset)
      case .insert(let offset, _, _): inserted.insert(offset)
      }
    }
    var rows: [(sign: Character, text: String)] = []
    var left = 0
    var right = 0
    while left < old.count || right < new.count {
      let sign: Character = removed.contains(left) ? "-" : inserted.contains(right) ? "+" : " "
      rows.append((sign, sign == "+" ? new[right] : old[left]))
      if sign != "+" { left += 1 }
      if sign != "-" { right += 1 }
    }
    return rows
  }
}
