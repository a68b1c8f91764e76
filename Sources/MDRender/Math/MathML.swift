import StreamMarkdown

/// Writes formulas as MathML Core, which browsers draw without a script.
extension Markup {
  mutating func add(_ math: Inline.Math, style: MathStyle) {
    guard style == .converted, let node = MathNode(math) else {
      add(math.isDisplay ? "<span class=\"math display\">" : "<span class=\"math\">")
      add(text: math.tex, in: .code)
      return add("</span>")
    }
    add(math.isDisplay ? "<math display=\"block\"><semantics>" : "<math><semantics>")
    add("<mrow>", [node], "</mrow><annotation encoding=\"application/x-tex\">")
    add(text: math.tex, in: .code)
    add("</annotation></semantics></math>")
  }

  /// Each node is one element, so that it can be any element's child.
  private mutating func add(_ node: MathNode) {
    switch node {
    case .symbol(let symbol, let role): add(symbol: symbol, role: role)
    // A browser would trim an ordinary space.
    case .text(let text): add("<mtext>", text: String(text.map { $0 == " " ? "\u{A0}" : $0 }), "</mtext>")
    case .space(let size): add(trusted: "<mspace width=\"\(Double(size * 100 / 18) / 100)em\"></mspace>")
    case .row(let nodes): add(row: nodes)
    case .fraction(let top, let bottom, let hasBar):
      add(hasBar ? "<mfrac>" : "<mfrac linethickness=\"0\">", [top, bottom], "</mfrac>")
    case .root(let radicand, nil): add("<msqrt>", [radicand], "</msqrt>")
    case .root(let radicand, let index?): add("<mroot>", [radicand, index], "</mroot>")
    case .scripts(let base, let lower, let upper) where base.role != .limits:
      let name: StaticString = lower == nil ? "msup" : upper == nil ? "msub" : "msubsup"
      add(element: name, [base, lower, upper])
    case .scripts(let base, let lower, let upper), .stack(let base, let lower, let upper):
      add(element: lower == nil ? "mover" : upper == nil ? "munder" : "munderover", [base, lower, upper])
    case .accent(let base, let accent) where accent.spacing.isEmpty:
      add("<menclose notation=\"updiagonalstrike\" class=\"cancel\">", [base], "</menclose>")
    case .accent(let base, let accent):
      add(accent.isBelow ? "<munder accentunder=\"true\">" : "<mover accent=\"true\">", [base], "")
      add("<mo>", text: accent.spacing, accent.isBelow ? "</mo></munder>" : "</mo></mover>")
    case .fenced(let opening, let body, let closing):
      add("<mrow>")
      if !opening.isEmpty { add("<mo form=\"prefix\">", text: opening, "</mo>") }
      add(body)
      if !closing.isEmpty { add("<mo form=\"postfix\">", text: closing, "</mo>") }
      add("</mrow>")
    case .table(let rows, let alignment): add(table: rows, alignment: alignment)
    case .boxed(let body): add("<mrow class=\"boxed\">", [body], "</mrow>")
    }
  }

  private mutating func add(symbol: String, role: MathNode.Role) {
    switch role {
    case .variable, .function: add("<mi>", text: symbol, "</mi>")
    case .number: add("<mn>", text: symbol, "</mn>")
    case .ordinary: add("<mi mathvariant=\"normal\">", text: symbol, "</mi>")
    case .opening, .closing: add("<mo stretchy=\"false\">", text: symbol, "</mo>")
    case .limits: add("<mo movablelimits=\"true\">", text: symbol, "</mo>")
    case .binary, .relation, .punctuation, .integral: add("<mo>", text: symbol, "</mo>")
    }
  }

  private mutating func add(row nodes: [MathNode]) {
    add("<mrow>")
    for (index, node) in nodes.enumerated() {
      let isSpaced = index > 0 && node.isFactor && node.role != .opening && !node.isFenced
      if isSpaced, node.role == .function ? nodes[index - 1].isFactor : nodes[index - 1].role == .function {
        add(.space(3))
      }
      add(node)
    }
    add("</mrow>")
  }

  private mutating func add(table rows: [[MathNode]], alignment: MathNode.Alignment) {
    switch alignment {
    case .centered: add("<mtable>")
    case .left: add("<mtable class=\"left\" columnalign=\"left\">")
    case .alternating: add("<mtable class=\"aligned\" columnalign=\"right left\" displaystyle=\"true\">")
    }
    for row in rows {
      add("<mtr>")
      // The empty operand keeps the space before a leading `=`.
      for cell in row { add(alignment == .alternating ? "<mtd><mi></mi>" : "<mtd>", [cell], "</mtd>") }
      add("</mtr>")
    }
    add("</mtable>")
  }

  private mutating func add(element name: StaticString, _ children: [MathNode?]) {
    add("<")
    add(name)
    add(">")
    for case let child? in children { add(child) }
    add("</")
    add(name)
    add(">")
  }

  private mutating func add(_ opening: StaticString, _ children: [MathNode], _ closing: StaticString) {
    add(opening)
    for child in children { add(child) }
    add(closing)
  }
}
