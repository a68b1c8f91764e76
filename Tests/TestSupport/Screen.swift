/// A terminal that knows only the sequences that the painter may write, and notes any other.
public struct Screen {
  /// What one column holds. The second column of a wide character has no text.
  private struct Cell {
    var text = " "
    var pen = Pen()
  }

  private struct Pen: Equatable {
    var look: [String] = []
    var link = ""
  }

  private struct Line {
    var cells: [Cell] = []
    /// Whether the terminal wrapped it, so that it is joined to the next.
    var isWrapped = false
  }

  /// What was wrong with the output.
  public private(set) var faults: [String] = []

  private let columns: Int
  private let height: Int
  /// Scrollback and screen.
  private var rows = [Line()]
  private var row = 0
  private var column = 0
  private var top = 0
  private var pen = Pen()

  public init(columns: Int, rows: Int) {
    self.columns = columns
    height = rows
  }

  /// Scrollback and screen as they would be copied.
  public var history: String { Self.text(of: rows[...], showsPens: false) }
  public var visible: String { Self.text(of: rows[top...], showsPens: false) }
  /// The history, with each change of look or link in braces.
  public var styledHistory: String { Self.text(of: rows[...], showsPens: true) }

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
    if pen != Pen() { faults.append("a frame ends with a look or a link in force") }
  }

  /// Enough of Unicode for the tests' texts, and independent of the renderer's table.
  private static func width(of scalar: Unicode.Scalar) -> Int {
    if [.nonspacingMark, .format].contains(scalar.properties.generalCategory) { return 0 }
    let wide = [0x3000...0x9FFF, 0xAC00...0xD7A3, 0xFF01...0xFF60]
    return scalar.properties.isEmojiPresentation || wide.contains { $0.contains(Int(scalar.value)) } ? 2 : 1
  }

  private static func text(of rows: ArraySlice<Line>, showsPens: Bool) -> String {
    var text = ""
    var pen = Pen()
    for row in rows {
      for cell in row.cells {
        if showsPens, cell.pen != pen { text += "{\(cell.pen.look.joined(separator: ";"))\(cell.pen.link)}" }
        pen = cell.pen
        text += cell.text
      }
      if !row.isWrapped { text += "\n" }
    }
    return String(text.reversed().drop { $0 == "\n" }.reversed())
  }

  private mutating func put(_ scalar: Unicode.Scalar) {
    let width = Self.width(of: scalar)
    guard width > 0 else {
      let base = rows[row].cells.prefix(column).lastIndex { !$0.text.isEmpty }
      if let base { rows[row].cells[base].text.unicodeScalars.append(scalar) }
      return
    }
    if column + width > columns {
      rows[row].isWrapped = true
      column = 0
      moveDown()
    }
    while rows[row].cells.count < column + width { rows[row].cells.append(Cell()) }
    for offset in 0..<width {
      rows[row].cells[column + offset] = Cell(text: offset == 0 ? String(scalar) : "", pen: pen)
    }
    column += width
  }

  private mutating func moveDown() {
    row += 1
    if row == rows.count { rows.append(Line()) }
    top = max(top, row - height + 1)
  }

  private mutating func eraseToEndOfRow() {
    if rows[row].cells.dropFirst(column).first?.text == "" { faults.append("half a wide character is erased") }
    rows[row] = Line(cells: Array(rows[row].cells.prefix(column)))
  }

  private mutating func escape(_ rest: inout ArraySlice<Unicode.Scalar>) {
    if rest.starts(with: "]8;".unicodeScalars) {
      let address = rest.prefix { $0.value > 0x20 && $0.value < 0x7F }
      if !rest[address.endIndex...].starts(with: "\u{1B}\\".unicodeScalars) { faults.append("a link is not ended") }
      pen.link = String(String.UnicodeScalarView(address.dropFirst(3).drop { $0 != ";" }.dropFirst()))
      rest = rest.dropFirst(address.count + 2)
      return
    }
    guard rest.popFirst() == "[" else { return faults.append("an escape that is no CSI") }
    let parameters = String(String.UnicodeScalarView(rest.prefix { "0123456789;?".unicodeScalars.contains($0) }))
    rest = rest.dropFirst(parameters.count)
    let count = Int(parameters) ?? 1
    switch (rest.popFirst(), parameters) {
    case ("h", "?2026"), ("l", "?2026"): break
    case ("m", _):
      let codes = parameters.split(separator: ";").map(String.init)
      pen.look = codes.first == "0" ? Array(codes.dropFirst()) : pen.look + codes
    case ("A", _):
      if row - count < top { faults.append("the cursor left the screen") }
      row = max(top, row - count)
      column = min(column, columns - 1)
    case ("D", _): column = max(0, min(column, columns - 1) - count)
    case ("K", ""): eraseToEndOfRow()
    case ("J", ""):
      if row == top, column == 0 { faults.append("an erase from the top left") }
      eraseToEndOfRow()
      rows.removeSubrange((row + 1)...)
    case (let final, _): faults.append("CSI \(parameters)\(final.map(String.init) ?? "")")
    }
  }
}
