import MDBytes
import MDRender

enum Diff {
  private static let context = 2
  private static let lineLimit = 40

  /// Nil if the lines are the same.
  static func unified(from old: [String], to new: [String]) -> String? {
    guard !old.elementsEqual(new, by: { $0.utf8.elementsEqual($1.utf8) }) else { return nil }
    let start = max(0, zip(old, new).prefix { $0.utf8.elementsEqual($1.utf8) }.count { _ in true } - context)
    let reach = ComparedLine.alignedLimit
    let rows = ComparedLine.all(from: Array(old[start...].prefix(reach)), to: Array(new[start...].prefix(reach)))
    var lines: [String] = []
    var number = start
    var lastShown = -2
    for (index, row) in rows.enumerated() {
      if row.sign != .inserted { number += 1 }
      let neighbours = rows[max(0, index - context)..<min(rows.count, index + context + 1)]
      guard neighbours.contains(where: { $0.sign != .kept }) else { continue }
      if index > lastShown + 1 { lines.append("@@ line \(max(1, number)) @@") }
      lines.append(row.sign.rawValue + row.text.withVisibleControls)
      lastShown = index
    }
    if lines.count > lineLimit { lines.replaceSubrange(lineLimit..., with: ["(and more)"]) }
    return lines.joined(separator: "\n") + "\n"
  }
}
