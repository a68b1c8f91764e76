/// A rectangle of text, with the row on which its neighbours line up.
struct MathBox {
  /// All of one width.
  private(set) var lines: [String]
  private(set) var width: Int
  private(set) var baseline = 0

  /// The top, middle and bottom piece of each tall delimiter, and for a brace its point.
  private static let pieces: [String: [String]] = [
    "(": ["⎛", "⎜", "⎝"], ")": ["⎞", "⎟", "⎠"], "[": ["⎡", "⎢", "⎣"], "]": ["⎤", "⎥", "⎦"], "|": ["│", "│", "│"],
    "{": ["⎧", "⎪", "⎩", "⎨"], "}": ["⎫", "⎪", "⎭", "⎬"], "‖": ["║", "║", "║"], "⌊": ["⎢", "⎢", "⎣"],
    "⌋": ["⎥", "⎥", "⎦"], "⌈": ["⎡", "⎢", "⎢"], "⌉": ["⎤", "⎥", "⎥"],
  ]

  init(_ text: String = "") {
    lines = [text]
    width = text.displayWidth
  }

  /// Boxes one above another, each centred.
  init(stacking boxes: [MathBox], baseline: Int) {
    let width = boxes.map(\.width).max() ?? 0
    self.lines = boxes.flatMap { $0.padded(to: width, share: 1).lines }
    self.width = width
    self.baseline = baseline
  }

  /// A delimiter as tall as `box`.
  init(delimiter: String, for box: MathBox) {
    self.init(delimiter)
    guard box.height > 1, let pieces = Self.pieces[delimiter] else { return }
    baseline = box.baseline
    lines = (0..<box.height).map {
      pieces[$0 == 0 ? 0 : $0 == box.height - 1 ? 2 : $0 == box.height / 2 && pieces.count > 3 ? 3 : 1]
    }
  }

  var height: Int { lines.count }

  /// - Parameter share: How many halves of the spare room go on the left.
  func padded(to newWidth: Int, share: Int) -> MathBox {
    let spare = max(0, newWidth - width)
    return MathBox(.init(repeating: " ", count: spare * share / 2)) + self
      + MathBox(.init(repeating: " ", count: spare - spare * share / 2))
  }

  var framed: MathBox {
    var box = self
    let rule = String(repeating: "─", count: width + 2)
    box.lines = ["┌\(rule)┐"] + lines.map { "│ \($0) │" } + ["└\(rule)┘"]
    (box.width, box.baseline) = (width + 4, baseline + 1)
    return box
  }

  static func + (left: MathBox, right: MathBox) -> MathBox {
    var box = left
    box += right
    return box
  }

  static func += (left: inout MathBox, right: MathBox) {
    let above = right.baseline - left.baseline
    let below = (right.height - right.baseline) - (left.height - left.baseline)
    if above > 0 || below > 0 {
      let blank = String(repeating: " ", count: left.width)
      left.lines = repeatElement(blank, count: max(0, above)) + left.lines + repeatElement(blank, count: max(0, below))
      left.baseline += max(0, above)
    }
    let top = left.baseline - right.baseline
    for row in left.lines.indices {
      left.lines[row] +=
        right.lines.indices.contains(row - top) ? right.lines[row - top] : String(repeating: " ", count: right.width)
    }
    left.width += right.width
  }
}
