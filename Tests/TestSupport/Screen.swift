/// A terminal that knows only the sequences that the painter may write, and notes any other.
public struct Screen {
  /// What was wrong with the output.
  public private(set) var faults: [String] = []

  private let columns: Int
  private let height: Int
  /// Scrollback and screen. A row that the terminal wrapped is joined to the next.
  private var rows: [(cells: [Unicode.Scalar], isWrapped: Bool)] = [([], false)]
  private var row = 0
  private var column = 0
  private var top = 0

  /// Each character takes one column.
  public init(columns: Int, rows: Int) {
    self.columns = columns
    height = rows
  }

  /// Scrollback and screen as they would be copied.
  public var history: String { Self.text(of: rows[...]) }
  public var visible: String { Self.text(of: rows[top...]) }

  public mutating func write(_ output: String) {
    var rest = Array(output.unicodeScalars)[...]
    while let scalar = rest.popFirst() {
      switch scalar {
      case "\u{1B}": escape(&rest)
      case "\r": column = 0
      case "\n": moveDown()
      case "\t": repeat { put(" ") } while column % 8 != 0 && column < columns
      case _ where scalar.properties.generalCategory == .control:
        faults.append("control \(scalar.escaped(asASCII: true))")
      default: put(scalar)
      }
    }
  }

  private static func text(of rows: ArraySlice<(cells: [Unicode.Scalar], isWrapped: Bool)>) -> String {
    let text = rows.map { String(String.UnicodeScalarView($0.cells)) + ($0.isWrapped ? "" : "\n") }.joined()
    return String(text.reversed().drop { $0 == "\n" }.reversed())
  }

  private mutating func put(_ scalar: Unicode.Scalar) {
    if column >= columns {
      rows[row].isWrapped = true
      column = 0
      moveDown()
    }
    while rows[row].cells.count <= column { rows[row].cells.append(" ") }
    rows[row].cells[column] = scalar
    column += 1
  }

  private mutating func moveDown() {
    row += 1
    if row == rows.count { rows.append(([], false)) }
    top = max(top, row - height + 1)
  }

  private mutating func escape(_ rest: inout ArraySlice<Unicode.Scalar>) {
    if rest.starts(with: "]8;;".unicodeScalars) {
      let address = rest.prefix { $0.value > 0x20 && $0.value < 0x7F }
      if !rest[address.endIndex...].starts(with: "\u{1B}\\".unicodeScalars) { faults.append("a link is not ended") }
      rest = rest.dropFirst(address.count + 2)
      return
    }
    guard rest.popFirst() == "[" else { return faults.append("an escape that is no CSI") }
    let parameters = String(String.UnicodeScalarView(rest.prefix { "0123456789;?".unicodeScalars.contains($0) }))
    rest = rest.dropFirst(parameters.count)
    let count = Int(parameters) ?? 1
    switch (rest.popFirst(), parameters) {
    case ("m", _), ("h", "?2026"), ("l", "?2026"): break
    case ("A", _):
      if row - count < top { faults.append("the cursor left the screen") }
      (row, column) = (max(top, row - count), min(column, columns - 1))
    case ("D", _): column = max(0, min(column, columns - 1) - count)
    case ("K", ""): rows[row] = (Array(rows[row].cells.prefix(column)), false)
    case ("J", ""):
      if row == top, column == 0 { faults.append("an erase from the top left") }
      rows[row...] = [(Array(rows[row].cells.prefix(column)), false)]
    case (let final, _): faults.append("CSI \(parameters)\(final.map(String.init) ?? "")")
    }
  }
}
