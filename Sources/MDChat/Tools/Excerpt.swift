/// The start and the end of some lines, with a count of those between them.
struct Excerpt {
  let head: [String]
  let omittedCount: Int
  let tail: [String]

  init(of lines: [String], head headCount: Int, tail tailCount: Int) {
    let rest = lines.count - headCount - tailCount
    // The count takes a line itself.
    let isCut = rest > 1
    head = isCut ? Array(lines.prefix(headCount)) : lines
    omittedCount = isCut ? rest : 0
    tail = isCut ? Array(lines.suffix(tailCount)) : []
  }

  /// Turns each line into an element, and the count too unless it is zero.
  func map<Element>(line: (String) -> Element, omission: (Int) -> Element) -> [Element] {
    head.map(line) + (omittedCount > 0 ? [omission(omittedCount)] : []) + tail.map(line)
  }
}
