import MDRender

/// Letters, words and big operators.
extension Typesetter {
  private static let integralCounts = ["∫": 1, "∮": 1, "∬": 2, "∭": 3]
  /// The asterisk of a text font is raised already, and the bar of `\mid` tends to come from a wide fallback font.
  private static let substitutes = ["*": "∗", "∣": "|"]

  func symbol(_ text: String, role: MathNode.Role) -> FormulaBox {
    if let count = Self.integralCounts[text] { return integral(count: count, hasRing: text == "∮") }
    let isBigOperator = role == .limits && text.unicodeScalars.count == 1
    if isBigOperator { return bigOperator(text) }
    if let substitute = Self.substitutes[text] { return glyphs(substitute) }
    var font = Formula.Font(size: em)
    let scalars = text.unicodeScalars
    font.isBold = scalars.contains { $0.withoutBold != $0 }
    // From U+2100 on, letters such as ℝ and 𝒪 have their style built in.
    font.isItalic = role == .variable && scalars.allSatisfy { $0.value < 0x2100 }
    return glyphs(String(String.UnicodeScalarView(scalars.map { $0.withoutBold })), in: font)
  }

  /// Spaces at the ends become room, since toolkits differ on whether they measure them.
  func words(_ text: String) -> FormulaBox {
    let space = 0.3 * em
    var box = FormulaBox(width: text.first?.isWhitespace == true ? space : 0)
    let words = text.split { $0.isWhitespace }
    guard !words.isEmpty else { return box }
    box.append(glyphs(words.joined(separator: " ")))
    if text.last?.isWhitespace == true { box.width += space }
    box.isCharacter = true
    return box
  }

  func glyphs(_ text: String, in font: Formula.Font? = nil) -> FormulaBox {
    guard !text.isEmpty else { return FormulaBox() }
    let font = font ?? Formula.Font(size: em)
    let metrics = measurer.measure(text, in: font)
    let left = max(0, metrics.leftOverhang)
    let right = max(0, metrics.rightOverhang)
    return FormulaBox(
      width: left + metrics.width + right, ascent: metrics.ascent, descent: metrics.descent, overhang: right,
      isCharacter: true, glyphRuns: [Formula.GlyphRun(text: text, font: font, origin: Point(x: left, y: 0))])
  }

  private func bigOperator(_ text: String) -> FormulaBox {
    let wantedHeight = (level == .display ? 1.4 : 1) * em
    let scale = min(2, max(1, wantedHeight / glyphs(text).height))
    let sign = glyphs(text, in: Formula.Font(size: em * scale))
    var box = FormulaBox()
    box.place(sign, x: 0, y: (sign.ascent - sign.descent) / 2 - axis)
    return box
  }

  /// A glyph of twice the size would be twice as heavy too.
  private func integral(count: Int, hasRing: Bool) -> FormulaBox {
    let reach = (level == .display ? 1.05 : 0.58) * em
    let halfWidth = 0.12 * em + 0.2 * reach
    let (top, bottom) = (-axis - reach, -axis + reach)
    let hook = 0.08 * em
    var box = FormulaBox()
    for index in 0..<count {
      let middle = stemWidth + halfWidth + Double(index) * 0.4 * em
      let pen = Pen(at: (middle + halfWidth, top + hook))
        .curve(
          (middle + halfWidth * 0.3, top - hook * 3), (middle + halfWidth * 0.2, top + reach / 2), to: (middle, -axis)
        )
        .curve(
          (middle - halfWidth * 0.2, bottom - reach / 2), (middle - halfWidth * 0.3, bottom + hook * 3),
          to: (middle - halfWidth, bottom - hook))
      box.stroke(pen.points, lineWidth: stemWidth * 1.2)
      if hasRing { box.stroke(Pen.circle(around: (middle, -axis), radius: halfWidth * 0.75), lineWidth: ruleWidth) }
    }
    box.width += 0.05 * em
    box.overhang = hasRing ? 0 : halfWidth
    return box
  }
}

extension Unicode.Scalar {
  /// The parser writes `\mathbf` with Unicode's bold alphabet, which few text fonts have.
  fileprivate var withoutBold: Unicode.Scalar {
    switch value {
    case 0x1D400..<0x1D41A: Unicode.Scalar(UInt8(ascii: "A") + UInt8(value - 0x1D400))
    case 0x1D41A..<0x1D434: Unicode.Scalar(UInt8(ascii: "a") + UInt8(value - 0x1D41A))
    case 0x1D7CE..<0x1D7D8: Unicode.Scalar(UInt8(ascii: "0") + UInt8(value - 0x1D7CE))
    default: self
    }
  }
}
