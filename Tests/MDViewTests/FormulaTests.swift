import MDView
import StreamMarkdown
import Testing

@Suite struct FormulaTests {
  private static let samples = [
    #"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a} + \sqrt[n+1]{\frac{p}{q}}"#,
    #"\sum_{i=1}^{n} x_i^2 \le \int_{-\infty}^{\infty} e^{-t^2}\,dt \quad \lim_{h \to 0} f'(h)"#,
    #"A = \begin{pmatrix} 1 & \frac{2}{3} \\ -30 & y_j \end{pmatrix} \left\| \binom{n}{k} \right\|^2"#,
    #"|x| = \begin{cases} x^2 & \text{if } x \ge 0 \\ -x & \text{otherwise} \end{cases}"#,
    #"\begin{aligned} (a+b)^2 &= (a+b)(a+b) \\ &= a^2 + 2ab + b^2 \end{aligned}"#,
    #"\boxed{\underbrace{\hat a + \vec b}_{\text{two}} \xrightarrow[q]{p} \overline{\cancel{z}} \Big(\frac12\Big)'}"#,
  ]

  @Test func aRowOffersItsFormulaIfItCanBeRead() {
    let rows = Presentation("Text\n\n$$x^2$$\n\n$$\\unknown{x}$$").rows
    #expect(rows.map { $0.formula?.math.tex } == [nil, "x^2", nil])
  }

  @Test func aRowOffersItsFormulaWhileItGrows() throws {
    var stream = MarkdownStream()
    stream.append("$$\n\\frac{a}{b")
    var presentation = Presentation()
    presentation.update(to: stream)
    let formula = try #require(presentation.rows[0].formula)
    #expect(formula.layout(size: fontSize, measurer: FixedMeasurer()).lines == ["a", "b"])
  }

  @Test func aRunOffersItsFormulaInTextStyle() {
    let runs = Presentation(#"So \(x \unknown\) and \(y^2\)."#).rows[0].runs
    #expect(runs.compactMap { $0.formula?.math } == [Inline.Math(tex: "y^2", isDisplay: false)])
  }

  @Test func aBarPartsTheNumeratorFromTheDenominator() throws {
    let layout = try typeset(#"\frac{y}{123} + z"#)
    let (top, bottom, bar) = (
      try layout.ink(of: "y"), try layout.ink(of: "123"), Area(try #require(layout.rules.first))
    )
    #expect(top.bottom < bar.top && bar.bottom < bottom.top)
    #expect(isClose(top.middleX, bar.middleX) && isClose(bottom.middleX, bar.middleX))
    #expect(bar.width > bottom.width)
    #expect(isClose(bar.middleY, try layout.ink(of: "+").middleY))
  }

  @Test func aBinomialHasBracketsAndNoBar() throws {
    let layout = try typeset(#"\binom{n}{k}"#)
    #expect(layout.rules.isEmpty && layout.paths.count == 2)
    #expect(try layout.ink(of: "n").bottom < layout.ink(of: "k").top)
  }

  @Test func scriptsAreSmallerAndLeaveTheBaseline() throws {
    let layout = try typeset("x_i^{n^k}")
    let (base, lower, upper) = (try layout.run("x"), try layout.run("i"), try layout.run("n"))
    #expect(upper.origin.y < base.origin.y && base.origin.y < lower.origin.y)
    #expect(try layout.run("k").font.size < upper.font.size && upper.font.size < base.font.size)
    #expect(isClose(base.origin.y, layout.ascent))
  }

  @Test func limitsAreStackedOnlyInDisplayStyle() throws {
    let display = try typeset(#"\sum_i^n"#)
    let sign = try display.ink(of: "∑")
    #expect(try display.ink(of: "n").bottom < sign.top && sign.bottom < display.ink(of: "i").top)
    #expect(isClose(try display.ink(of: "i").middleX, sign.middleX))
    let inline = try typeset(#"\sum_i^n"#, isDisplay: false)
    #expect(try inline.ink(of: "n").left >= inline.ink(of: "∑").right)
    #expect(inline.height < display.height)
  }

  @Test(arguments: [
    ("ab", 0.0), ("a+b", 8), ("a=b", 10), ("a,b", 3), (#"a\sin b"#, 6), ("a=-b", 10), ("a(-b)", 0), ("a|-b|", 0),
    (#"a\,+b"#, 11), ("{}^{a+b}", 0),
  ])
  func spaceFollowsTheClassOfEachSymbol(tex: String, eighteenths: Double) throws {
    let inks = try typeset(tex).glyphRuns.map(Area.init).sorted { $0.left < $1.left }
    let space = zip(inks, inks.dropFirst()).reduce(0) { $0 + $1.1.left - $1.0.right }
    #expect(isClose(space, eighteenths / 18 * fontSize))
  }

  @Test func variablesAreItalicAndBoldNeedsNoMathFont() throws {
    let runs = try typeset(#"2 x \sin \mathbf{W} \mathrm{kg}"#).glyphRuns
    #expect(runs.map(\.text) == ["2", "x", "sin", "W", "kg"])
    #expect(runs.filter(\.font.isItalic).map(\.text) == ["x"])
    #expect(runs.filter(\.font.isBold).map(\.text) == ["W"])
  }

  @Test func aRadicalCoversItsRadicandAndCarriesItsIndex() throws {
    let layout = try typeset(#"\sqrt[3]{\frac{a}{b}}"#)
    let sign = Area(try #require(layout.paths.first))
    let (top, bottom, index) = (try layout.ink(of: "a"), try layout.ink(of: "b"), try layout.ink(of: "3"))
    #expect(sign.contains(top) && sign.contains(bottom))
    #expect(index.right < top.left && index.bottom < sign.middleY)
  }

  @Test(arguments: ["hat", "tilde", "bar", "vec", "dot", "ddot", "check", "overline", "overbrace"], [false, true])
  func aMarkClearsItsBase(command: String, isTall: Bool) throws {
    let layout = try typeset("\\\(command){\(isTall ? "X^2" : "x")}")
    let top = try #require(layout.glyphRuns.map { Area($0).top }.min())
    #expect(!layout.marks.isEmpty && layout.marks.allSatisfy { $0.bottom < top })
  }

  @Test(arguments: [#"\underbrace{y+z}_n"#, #"\underset{n}{\underline{y+z}}"#])
  func aMarkBelowLiesBetweenItsBaseAndItsLabel(tex: String) throws {
    let layout = try typeset(tex)
    let mark = try #require(layout.marks.first)
    #expect(try layout.ink(of: "y").bottom < mark.top && mark.bottom < layout.ink(of: "n").top)
  }

  @Test(arguments: ["boxed", "cancel"]) func aFrameOrAStrokeSpansItsContent(command: String) throws {
    let layout = try typeset("\\\(command){y^2}")
    let mark = try #require(layout.marks.first)
    #expect(layout.glyphRuns.allSatisfy { mark.contains(Area($0)) })
  }

  @Test func theColumnsAndRowsOfAMatrixLineUp() throws {
    let layout = try typeset(#"\begin{matrix} 1 & 2000 \\ 300 & 4 \end{matrix}"#)
    #expect(try isClose(layout.ink(of: "1").middleX, layout.ink(of: "300").middleX))
    #expect(try isClose(layout.ink(of: "2000").middleX, layout.ink(of: "4").middleX))
    #expect(try isClose(layout.run("300").origin.y, layout.run("4").origin.y))
  }

  @Test func casesAreFlushLeftAndEquationsMeetAtTheirRelations() throws {
    let cases = try typeset(#"\begin{cases} 100 & a \\ 2 & b \end{cases}"#)
    #expect(try isClose(cases.ink(of: "100").left, cases.ink(of: "2").left))
    #expect(try isClose(cases.ink(of: "a").left, cases.ink(of: "b").left))
    let aligned = try typeset(#"\begin{aligned} 100 &= a \\ 2 &< b \\ &> c \end{aligned}"#)
    #expect(try isClose(aligned.ink(of: "100").right, aligned.ink(of: "2").right))
    #expect(try isClose(aligned.ink(of: "=").left, aligned.ink(of: ">").left))
  }

  @Test(arguments: [
    (#"\left("#, #"\right)"#), (#"\left["#, #"\right]"#), (#"\left\{"#, #"\right\}"#), (#"\left|"#, #"\right|"#),
    (#"\left\langle"#, #"\right\rangle"#), (#"\left\lfloor"#, #"\right\rceil"#), (#"\Big("#, #"\Big)"#), ("|", "|"),
  ])
  func bracketsCoverTheirContent(opening: String, closing: String) throws {
    let layout = try typeset(opening + #" \frac{x^2}{\frac{a}{y}} "# + closing)
    let brackets = layout.paths.map(Area.init).sorted { $0.left < $1.left }
    try #require(brackets.count == 2)
    for ink in layout.glyphRuns.map(Area.init) {
      #expect(brackets[0].right < ink.left && ink.right < brackets[1].left)
      #expect(brackets.allSatisfy { $0.top < ink.top && ink.bottom < $0.bottom })
    }
  }

  @Test(arguments: [
    ("a+b+c = d+e+f = g+h", 140.0, ["a+b+c", "=d+e+f", "=g+h"]),
    ("x = a+b+c+d+e", 100, ["x=a+b", "+c+d", "+e"]),
    (#"a+b+c \times d"#, 100, ["a+b", "+c×d"]),
    ("a+b = (c+d+e)(f+g) + |h-i-j|", 100, ["a+b", "=(c+d+e)(f+g)", "+|h−i−j|"]),
    (#"a = 1 \quad \Rightarrow \quad b = 2"#, 140, ["a=1", "⇒b=2"]),
    (#"\begin{aligned} a+b &= c+d \\ &= e \end{aligned}"#, 100, ["a+b", "=c+d", "=e"]),
    (#"\boxed{a+b = c+d}"#, 100, ["a+b", "=c+d"]),
  ])
  func linesBreakAtRelationsAndThenAtOperators(tex: String, maxWidth: Double, lines: [String]) throws {
    #expect(try typeset(tex, maxWidth: maxWidth).lines == lines)
  }

  @Test func whatCannotBreakReportsItsTrueWidth() throws {
    let tex = #"\frac{a+b+c+d+e}{2}"#
    #expect(try typeset(tex, maxWidth: 50) == typeset(tex))
    #expect(try typeset(tex).width > 50)
    #expect(try typeset("a+b+c+d+e+f+g", maxWidth: 100).width <= 100)
  }

  @Test func whatArrivesLaterNeverMovesBackUp() throws {
    let tex = "a+b+c = d+e+f+g+h+i+j+k = l+m"
    var previous: [Formula.GlyphRun] = []
    for length in 1...tex.count {
      let runs = try typeset(String(tex.prefix(length)), isGrowing: true, maxWidth: 180).glyphRuns
      #expect(zip(previous, runs).allSatisfy { $0.origin.y <= $1.origin.y }, "\(tex.prefix(length))")
      previous = runs
    }
  }

  @Test(arguments: samples, [Double.infinity, 150, 0])
  func everyPrefixStaysInBoundsWithoutOverlap(tex: String, maxWidth: Double) throws {
    for length in 0...tex.count {
      let prefix = String(tex.prefix(length))
      let layout = try typeset(prefix, isGrowing: length < tex.count, maxWidth: maxWidth)
      let bounds = Area(left: 0, top: 0, right: layout.width, bottom: layout.height)
      let inks = layout.glyphRuns.map(Area.init)
      #expect((inks + layout.marks).allSatisfy(bounds.contains), "\(prefix)")
      let solids = inks + layout.rules.map(Area.init)
      let overlaps = solids.indices.contains { solids[..<$0].contains(where: solids[$0].overlaps) }
      #expect(!overlaps, "\(prefix)")
    }
  }

  @Test(arguments: [
    ("(", #"\frac12"#, ")", 4000), ("", "", "a+", 4000), ("", "", "|", 8000), ("", "", #"\int"#, 2000),
    ("a&", "", #"\\b"#, 1500), (#"(\frac12)^{"#, "x", "}", 11), (#"\left(\sqrt{"#, "x", #"}\right)"#, 7),
    (#"\begin{pmatrix}a&"#, "x", #"\end{pmatrix}"#, 23), (#"\sqrt["#, "x", "", 1), (#"\boxed"#, " x", "", 23),
  ])
  func theOutputIsBoundedByTheSource(opening: String, core: String, closing: String, count: Int) throws {
    let tex = String(repeating: opening, count: count) + core + String(repeating: closing, count: count)
    let layout = try typeset(tex, isGrowing: true, maxWidth: 300)
    let pieces = layout.glyphRuns.count + layout.rules.count + layout.paths.count
    #expect(pieces <= tex.utf8.count)
    #expect(layout.paths.allSatisfy { $0.points.count < 50 })
    #expect(max(layout.width, layout.height) < Double(tex.utf8.count) * fontSize)
  }

  @Test(arguments: [String(repeating: #"\sqrt"#, count: 25) + " x", String(repeating: "x", count: 8193)])
  func whatIsTooDeepOrTooLongIsRefused(tex: String) {
    #expect(Formula(Inline.Math(tex: tex, isDisplay: true)) == nil)
  }
}

private let fontSize = 20.0

private func typeset(_ tex: String, isDisplay: Bool = true, isGrowing: Bool = false, maxWidth: Double = .infinity)
  throws -> Formula.Layout
{
  let formula = try #require(Formula(Inline.Math(tex: tex, isDisplay: isDisplay, isGrowing: isGrowing)), "\(tex)")
  return formula.layout(size: fontSize, maxWidth: maxWidth, measurer: FixedMeasurer())
}

private func isClose(_ left: Double, _ right: Double) -> Bool { abs(left - right) < Area.tolerance }

/// Every character is 0.6 em wide. Some are short, and some have a tail.
private struct FixedMeasurer: FormulaMeasurer {
  func measure(_ text: String, in font: Formula.Font) -> Formula.Metrics {
    let isShort = text.allSatisfy("acemnopqrsuvwxyz+=−".contains)
    let hasTail = text.contains(where: "gjpqy()[]|∑".contains)
    return Formula.Metrics(
      width: 0.6 * font.size * Double(text.count), ascent: (isShort ? 0.5 : 0.7) * font.size,
      descent: hasTail ? 0.2 * font.size : 0)
  }
}

private struct Area {
  static let tolerance = 1e-6

  let left: Double
  let top: Double
  let right: Double
  let bottom: Double

  var width: Double { right - left }
  var middleX: Double { (left + right) / 2 }
  var middleY: Double { (top + bottom) / 2 }

  func contains(_ other: Area) -> Bool {
    min(other.left - left, other.top - top, right - other.right, bottom - other.bottom) > -Self.tolerance
  }

  func overlaps(_ other: Area) -> Bool {
    min(right - other.left, other.right - left, bottom - other.top, other.bottom - top) > Self.tolerance
  }
}

extension Area {
  init(_ run: Formula.GlyphRun) {
    let metrics = FixedMeasurer().measure(run.text, in: run.font)
    let (x, y) = (run.origin.x, run.origin.y)
    self.init(left: x, top: y - metrics.ascent, right: x + metrics.width, bottom: y + metrics.descent)
  }

  init(_ rule: Formula.Rule) {
    let (x, y) = (rule.origin.x, rule.origin.y)
    self.init(left: x, top: y, right: x + rule.width, bottom: y + rule.height)
  }

  init(_ path: Formula.Path) {
    let (xs, ys, radius) = (path.points.map(\.x).sorted(), path.points.map(\.y).sorted(), path.lineWidth / 2)
    let last = path.points.count - 1
    self.init(left: xs[0] - radius, top: ys[0] - radius, right: xs[last] + radius, bottom: ys[last] + radius)
  }
}

extension Formula.Layout {
  fileprivate var marks: [Area] { rules.map(Area.init) + paths.map(Area.init) }

  /// The text on each baseline, from the top.
  fileprivate var lines: [String] {
    Dictionary(grouping: glyphRuns, by: \.origin.y).sorted { $0.key < $1.key }.map { $0.value.map(\.text).joined() }
  }

  fileprivate func run(_ text: String) throws -> Formula.GlyphRun { try #require(glyphRuns.first { $0.text == text }) }
  fileprivate func ink(of text: String) throws -> Area { Area(try run(text)) }
}
