import MDBytes

/// A rectangle of text, with the row on which its neighbours line up. Most have no other row.
struct MathBox {
  /// All the rows are of one width.
  private(set) var baseline = ByteBuffer()
  private(set) var above: [ByteBuffer] = []
  private var below: [ByteBuffer] = []
  private(set) var width = 0

  /// The top, middle and bottom piece of each tall delimiter, and for a brace its point.
  private static let pieces: [String: [String]] = [
    "(": ["⎛", "⎜", "⎝"], ")": ["⎞", "⎟", "⎠"], "[": ["⎡", "⎢", "⎣"], "]": ["⎤", "⎥", "⎦"], "|": ["│", "│", "│"],
    "{": ["⎧", "⎪", "⎩", "⎨"], "}": ["⎫", "⎪", "⎭", "⎬"], "‖": ["║", "║", "║"], "⌊": ["⎢", "⎢", "⎣"],
    "⌋": ["⎥", "⎥", "⎦"], "⌈": ["⎡", "⎢", "⎢"], "⌉": ["⎤", "⎥", "⎥"],
  ]

  init(_ text: String = "") {
    append(text)
  }

  /// Boxes one above another, each centred.
  init(stacking boxes: [MathBox], baseline: Int) {
    let width = boxes.reduce(0) { max($0, $1.width) }
    var lines: [ByteBuffer] = []
    lines.reserveCapacity(boxes.reduce(0) { $0 + $1.height })
    for box in boxes { box.padded(to: width, share: 1).appendLines(to: &lines) }
    self.init(lines: lines, width: width, baseline: baseline)
  }

  /// A delimiter as tall as `box`.
  init(delimiter: String, for box: MathBox) {
    guard box.height > 1, let pieces = Self.pieces[delimiter] else {
      self.init(delimiter)
      return
    }
    let middle = (1..<box.height - 1).map { pieces[$0 == box.height / 2 && pieces.count > 3 ? 3 : 1] }
    self.init(lines: ([pieces[0]] + middle + [pieces[2]]).map { ByteBuffer($0) }, width: 1, baseline: box.above.count)
  }

  private init(lines: [ByteBuffer], width: Int, baseline: Int) {
    above = Array(lines[..<baseline])
    self.baseline = lines[baseline]
    below = Array(lines[(baseline + 1)...])
    self.width = width
  }

  var lines: [ByteBuffer] {
    var lines: [ByteBuffer] = []
    lines.reserveCapacity(height)
    appendLines(to: &lines)
    return lines
  }

  /// Of a box with one row.
  var text: String { baseline.withBytes { String(valid: $0) } }
  var height: Int { above.count + 1 + below.count }

  /// - Parameter share: How many halves of the spare room go on the left.
  func padded(to newWidth: Int, share: Int) -> MathBox {
    let spare = newWidth - width
    guard spare > 0 else { return self }
    var box = MathBox()
    box.append(spaces: spare * share / 2)
    box += self
    box.append(spaces: spare - spare * share / 2)
    return box
  }

  var framed: MathBox {
    let rule = String(repeating: "─", count: width + 2)
    let sides = lines.map { "│ \(String(bytes: $0)) │" }
    let lines = (["┌\(rule)┐"] + sides + ["└\(rule)┘"]).map { ByteBuffer($0) }
    return MathBox(lines: lines, width: width + 4, baseline: above.count + 1)
  }

  /// Adds text on the baseline.
  mutating func append(_ text: String) {
    let added = text.withBytes { text in
      baseline.append(text)
      return text.displayWidth
    }
    widen(by: added)
  }

  static func + (left: consuming MathBox, right: MathBox) -> MathBox {
    left += right
    return left
  }

  static func += (left: inout MathBox, right: MathBox) {
    left.baseline.append(right.baseline)
    guard right.height > 1 else { return left.widen(by: right.width) }
    while left.above.count < right.above.count { left.above.insert(left.blankRow, at: 0) }
    while left.below.count < right.below.count { left.below.append(left.blankRow) }
    let gap = left.above.count - right.above.count
    for row in left.above.indices {
      if row < gap {
        left.above[row].append(.space, count: right.width)
      } else {
        left.above[row].append(right.above[row - gap])
      }
    }
    for row in left.below.indices {
      if row < right.below.count {
        left.below[row].append(right.below[row])
      } else {
        left.below[row].append(.space, count: right.width)
      }
    }
    left.width += right.width
  }

  private var blankRow: ByteBuffer {
    var row = ByteBuffer()
    row.append(.space, count: width)
    return row
  }

  private mutating func append(spaces count: Int) {
    baseline.append(.space, count: count)
    widen(by: count)
  }

  /// Pads the other rows for what the baseline has gained.
  @inline(__always) private mutating func widen(by count: Int) {
    width += count
    for row in above.indices { above[row].append(.space, count: count) }
    for row in below.indices { below[row].append(.space, count: count) }
  }

  private func appendLines(to lines: inout [ByteBuffer]) {
    for row in above { lines.append(row) }
    lines.append(baseline)
    for row in below { lines.append(row) }
  }
}
