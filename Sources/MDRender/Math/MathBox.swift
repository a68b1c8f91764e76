import MDBytes

/// A rectangle of text, with the row on which its neighbours line up. Most have no other row.
struct MathBox {
  /// All the rows are of one width.
  private(set) var baseline: String
  private(set) var above: [String] = []
  private var below: [String] = []
  private(set) var width: Int

  /// The top, middle and bottom piece of each tall delimiter, and for a brace its point.
  private static let pieces: [String: [String]] = [
    "(": ["⎛", "⎜", "⎝"], ")": ["⎞", "⎟", "⎠"], "[": ["⎡", "⎢", "⎣"], "]": ["⎤", "⎥", "⎦"], "|": ["│", "│", "│"],
    "{": ["⎧", "⎪", "⎩", "⎨"], "}": ["⎫", "⎪", "⎭", "⎬"], "‖": ["║", "║", "║"], "⌊": ["⎢", "⎢", "⎣"],
    "⌋": ["⎥", "⎥", "⎦"], "⌈": ["⎡", "⎢", "⎢"], "⌉": ["⎤", "⎥", "⎥"],
  ]

  init(_ text: String = "") {
    baseline = text
    width = text.displayWidth
  }

  /// Boxes one above another, each centred.
  init(stacking boxes: [MathBox], baseline: Int) {
    let width = boxes.map { $0.width }.max() ?? 0
    self.init(lines: boxes.flatMap { $0.padded(to: width, share: 1).lines }, width: width, baseline: baseline)
  }

  /// A delimiter as tall as `box`.
  init(delimiter: String, for box: MathBox) {
    guard box.height > 1, let pieces = Self.pieces[delimiter] else {
      self.init(delimiter)
      return
    }
    let middle = (1..<box.height - 1).map { pieces[$0 == box.height / 2 && pieces.count > 3 ? 3 : 1] }
    self.init(lines: [pieces[0]] + middle + [pieces[2]], width: 1, baseline: box.above.count)
  }

  private init(lines: [String], width: Int, baseline: Int) {
    above = Array(lines[..<baseline])
    self.baseline = lines[baseline]
    below = Array(lines[(baseline + 1)...])
    self.width = width
  }

  var lines: [String] { above + [baseline] + below }
  var height: Int { above.count + 1 + below.count }

  /// - Parameter share: How many halves of the spare room go on the left.
  func padded(to newWidth: Int, share: Int) -> MathBox {
    let spare = newWidth - width
    guard spare > 0 else { return self }
    return MathBox(String(repeating: " ", count: spare * share / 2)) + self
      + MathBox(String(repeating: " ", count: spare - spare * share / 2))
  }

  var framed: MathBox {
    let rule = String(repeating: "─", count: width + 2)
    return MathBox(
      lines: ["┌\(rule)┐"] + lines.map { "│ \($0) │" } + ["└\(rule)┘"], width: width + 4, baseline: above.count + 1)
  }

  static func + (left: MathBox, right: MathBox) -> MathBox {
    var box = left
    box += right
    return box
  }

  static func += (left: inout MathBox, right: MathBox) {
    left.baseline += right.baseline
    defer { left.width += right.width }
    guard left.height > 1 || right.height > 1, right.width > 0 || right.height > 1 else { return }
    let rightBlank = String(repeating: " ", count: right.width)
    while left.above.count < right.above.count { left.above.insert(String(repeating: " ", count: left.width), at: 0) }
    while left.below.count < right.below.count { left.below.append(String(repeating: " ", count: left.width)) }
    let gap = left.above.count - right.above.count
    for row in left.above.indices { left.above[row] += row < gap ? rightBlank : right.above[row - gap] }
    for row in left.below.indices { left.below[row] += row < right.below.count ? right.below[row] : rightBlank }
  }
}
