import MDBytes

/// Writes a formula with Unicode's characters: on one line, or with fractions, limits and matrices stacked.
package struct UnicodeMath {
  /// A larger table is written on one line, since stacking costs its rows times its width.
  private static let cellLimit = 400
  private static let vulgarFractions = ["1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"]

  var stacks = false
  /// Within a script, operators get no spaces.
  private var isTight = false

  package static func line(_ node: MathNode) -> String { UnicodeMath().text(node) }

  /// The rows of a display formula, broken before relations if it is wider than `width`. Nil if it cannot fit.
  static func rows(_ node: MathNode, width: Int?) -> [ByteBuffer]? {
    let writer = UnicodeMath(stacks: true)
    let whole = writer.box(node)
    guard let width, whole.width > width else { return whole.lines }
    guard case .row(let nodes) = node else { return nil }
    let gapRows = whole.height > 1 ? [ByteBuffer()] : []
    // `\quad` parts two formulas, so that is the best place to break.
    if let gap = nodes.firstIndex(where: { $0 == .space(18) || $0 == .space(36) }),
      nodes.count(where: { $0.isSpace }) < 16
    {
      let halves = [nodes[..<gap], nodes[(gap + 1)...]].filter { !$0.isEmpty }.map {
        rows(.group(Array($0)), width: width)
      }
      return halves.contains(nil)
        ? nil : Array(halves.compactMap { $0.self }.joined(separator: gapRows))
    }
    let starts = [0] + nodes.indices.dropFirst().filter { nodes[$0].role == .relation }
    var lines = [MathBox()]
    for (start, end) in zip(starts, starts.dropFirst() + [nodes.count]) {
      let step = MathBox(start > 0 ? " " : "") + writer.box(row: Array(nodes[start..<end]))
      guard step.width <= width else { return nil }
      if lines[lines.count - 1].width + step.width > width {
        lines.append(step)
      } else {
        lines[lines.count - 1] += step
      }
    }
    return Array(lines.map { $0.lines }.joined(separator: gapRows))
  }

  private func text(_ node: MathNode, isTight: Bool = false) -> String {
    if case .symbol(let symbol, _) = node { return symbol }
    return UnicodeMath(stacks: false, isTight: isTight || self.isTight).box(node).text
  }

  private func box(_ node: MathNode) -> MathBox {
    switch node {
    case .symbol(let text, _), .text(let text): return MathBox(text)
    case .space(let size): return MathBox(String(repeating: " ", count: size / 18 + 1))
    case .row(let nodes): return box(row: nodes)
    case .fraction(let top, let bottom, let hasBar): return fraction(top, over: bottom, hasBar: hasBar)
    case .root(let radicand, let index):
      let degree = index.map { text($0, isTight: true) }
      let sign = degree.map { ["3": "∛", "4": "∜"][$0] ?? (Script.upper.form(of: $0) ?? "(\($0))") + "√" } ?? "√"
      return MathBox(sign) + (radicand.isSingle && !radicand.isPower ? box(radicand) : fence("(", box(radicand), ")"))
    case .scripts(let base, let lower, let upper) where stacks && base.role == .limits,
      .stack(let base, let lower, let upper) where stacks:
      let above = upper.map { [MathBox(text($0, isTight: true))] } ?? []
      let below = lower.map { [MathBox(text($0, isTight: true))] } ?? []
      let middle = box(base)
      return MathBox(stacking: above + [middle] + below, baseline: above.count + middle.above.count)
    case .stack(.accent(let base, let brace), let lower, let upper) where brace.combining == nil:
      // As a script, the label would seem to belong to the last term.
      return MathBox("(\(text(base)))\(brace.spacing)[\(text(lower ?? upper ?? .empty))]")
    case .scripts(let base, let lower, let upper), .stack(let base, let lower, let upper):
      var body = base.needsParenthesesAsBase || (base.isPower && upper != nil) ? fence("(", box(base), ")") : box(base)
      body.append(script(lower, .lower))
      guard body.height > 1 else {
        body.append(script(upper, .upper))
        return body
      }
      let blanks = Array(repeating: MathBox(), count: body.above.count)
      return body + MathBox(stacking: [MathBox(script(upper, .upper))] + blanks, baseline: body.above.count)
    case .accent(let base, let accent):
      guard let mark = accent.combining else { return box(base) }
      return MathBox(text(base).map { $0 == " " && accent.spacing != "‾" ? " " : "\($0)\(mark)" }.joined())
    case .fenced("(", .fraction(let top, let bottom, false), ")") where !stacks:
      return MathBox("C(\(text(top)), \(text(bottom)))")
    case .fenced(let opening, let body, let closing):
      let pad = MathBox(stacks && body.isTable ? " " : "")
      return fence(opening, pad + box(body) + pad, closing.isEmpty && opening == "{" && !stacks ? "}" : closing)
    case .table(let rows, let alignment): return table(rows, alignment: alignment)
    case .boxed(let body):
      if stacks { return box(body).framed }
      // `[1, 2]` would be an interval.
      let line = text(body)
      return MathBox(line.withBytes { $0.contains(text: ", ") } ? line : "[\(line)]")
    }
  }

  private func box(row nodes: [MathNode]) -> MathBox {
    var row = MathBox()
    var previous: (index: Int, role: MathNode.Role)?
    for (index, node) in nodes.enumerated() {
      // A sign with nothing to its left is no operator.
      let isSign = node.role == .binary && previous?.role.awaitsOperand != false
      let role = isSign ? .opening : node.role
      var isSpaced = false
      if let previous, !node.isSpace, needsSpace(between: (nodes[previous.index], previous.role), and: (node, role)) {
        // A tall box is padded with spaces, which part it from nothing.
        let isPadded = row.height > 1 && !nodes[previous.index].isSpace && !nodes[previous.index].endsInSpace
        isSpaced = row.baseline.last != .space || isPadded
      }
      if case .symbol(let symbol, _) = node {
        // Most nodes are, and need no box of their own.
        if isSpaced, symbol.utf8.first != .space { row.append(" ") }
        row.append(symbol)
      } else {
        var next = box(node)
        if case .fraction = node, !stacks, next.width > 1 {
          next = setOff(next, of: node, after: previous.map { nodes[$0.index] }, before: nodes[(index + 1)...].first)
        }
        if isSpaced, next.height > 1 || next.baseline.first != .space { row.append(" ") }
        row += next
      }
      previous = (index, node.isSpace ? previous?.role ?? role : role)
    }
    return row
  }

  /// A fraction on one line must not run into its neighbours, which would give another value.
  private func setOff(_ line: MathBox, of fraction: MathNode, after left: MathNode?, before right: MathNode?) -> MathBox
  {
    let isBoundOnRight = right?.isFactor == true || right == .symbol("!", .closing)
    if left?.role == .number, fraction.isFractionOfNumbers, !isBoundOnRight { return MathBox(" ") + line }
    return isBoundOnRight || left?.bindsFraction == true ? fence("(", line, ")") : line
  }

  @inline(__always) private func needsSpace(
    between left: (node: MathNode, role: MathNode.Role), and right: (node: MathNode, role: MathNode.Role)
  ) -> Bool {
    if left.role.isOperator || right.role.isOperator || left.role == .punctuation { return !isTight }
    if left.role == .opening || right.role == .closing || right.role == .punctuation { return false }
    if left.role.isLarge || right.role.isLarge || right.role == .function { return true }
    if left.role == .function { return right.role != .opening && !right.node.isFenced }
    if case .fraction = left.node, stacks { return true }
    if case .fraction = right.node, stacks { return true }
    // Its degree would read as a power.
    if case .root(_, .some) = right.node { return true }
    // After `v_avg` or `√2`, a letter would read as part of it.
    switch left.node {
    case .scripts(_, let lower, let upper):
      guard right.node.isFactor, right.role != .opening, !right.node.isFenced else { return false }
      return script(lower, .lower).hasPrefix("_") || script(upper, .upper).hasPrefix("^")
    case .root(let radicand, _): return radicand.isSingle && right.node.isFactor
    default: return false
    }
  }

  private func script(_ node: MathNode?, _ script: Script) -> String {
    guard let text = node.map({ self.text($0, isTight: true) }) else { return "" }
    return script.form(of: text) ?? script.spelling(text)
  }

  private func fence(_ opening: String, _ body: MathBox, _ closing: String) -> MathBox {
    MathBox(delimiter: opening, for: body) + body + MathBox(delimiter: closing, for: body)
  }

  private func fraction(_ top: MathNode, over bottom: MathNode, hasBar: Bool) -> MathBox {
    guard stacks else {
      let numerator = top.isProduct ? text(top) : "(\(text(top)))"
      let denominator = bottom.isSingle || bottom.isDifferential ? text(bottom) : "(\(text(bottom)))"
      let line = numerator + "/" + denominator
      let mayBeVulgar = !isTight && line.utf8.count == 3
      return MathBox(mayBeVulgar ? Self.vulgarFractions[line] ?? line : line)
    }
    let above = box(top)
    let below = box(bottom)
    let bar = MathBox(String(repeating: hasBar ? "─" : " ", count: max(above.width, below.width, 1)))
    return MathBox(stacking: [above, bar, below], baseline: above.height)
  }

  private func table(_ rows: [[MathNode]], alignment: MathNode.Alignment) -> MathBox {
    let columnCount = rows.map { $0.count }.max() ?? 0
    guard stacks, rows.count * columnCount <= Self.cellLimit else {
      let separator = alignment == .centered ? ", " : " "
      return MathBox(
        rows.map { $0.map { text($0) }.filter { !$0.isEmpty }.joined(separator: separator) }.joined(separator: "; "))
    }
    let cells = rows.map { $0.map(box) }
    let widths = (0..<columnCount).map { column in cells.map { column < $0.count ? $0[column].width : 0 }.max() ?? 0 }
    let lines = cells.map { row in
      widths.indices.reduce(into: MathBox()) { line, column in
        let isRightSide = alignment == .alternating && column % 2 == 1
        if column > 0 { line += MathBox(isRightSide ? (widths[column - 1] > 0 ? " " : "") : "  ") }
        let isFlushLeft = alignment == .left || isRightSide || columnCount == 1
        let share = alignment == .centered ? 1 : isFlushLeft ? 0 : 2
        line += (column < row.count ? row[column] : MathBox()).padded(to: widths[column], share: share)
      }
    }
    let spaced = lines.contains { $0.height > 1 } ? Array(lines.map { [$0] }.joined(separator: [MathBox()])) : lines
    return MathBox(stacking: spaced, baseline: (spaced.reduce(0) { $0 + $1.height } - 1) / 2)
  }
}
