import MDRender

/// Turns the nodes of a formula into boxes, from the inside out.
///
/// The rules and most of the numbers are those of TeX. A text font has no table of them, so they are shares of an em,
/// and only the axis and the x-height are measured. Whatever must stretch is stroked, and needs no math font. Each node
/// is set once, so the parser's limits on size and depth bound the work, the recursion and the output.
struct Typesetter {
  typealias Point = Formula.Point

  /// TeX's four styles.
  enum Level {
    case display, text, script, scriptOfScript

    var scale: Double { self == .script ? 0.72 : self == .scriptOfScript ? 0.58 : 1 }
    var isScript: Bool { self == .script || self == .scriptOfScript }
    var ofScripts: Level { isScript ? .scriptOfScript : .script }
    var ofCells: Level { self == .display ? .text : self }
    var ofFractionParts: Level { self == .display ? .text : ofScripts }
  }

  let measurer: any FormulaMeasurer
  private(set) var level: Level
  /// Under a bar, superscripts are raised less.
  private(set) var isCramped = false
  private let size: Double
  private let fullAxis: Double
  private let fullXHeight: Double

  init(size: Double, level: Level, measurer: any FormulaMeasurer) {
    self.size = size
    self.level = level
    self.measurer = measurer
    let plus = measurer.measure("+", in: Formula.Font(size: size))
    fullAxis = (plus.ascent - plus.descent) / 2
    fullXHeight = measurer.measure("x", in: Formula.Font(size: size)).ascent
  }

  var em: Double { size * level.scale }
  /// The height of the middle of `+`, on which bars, brackets and tables are centred.
  var axis: Double { fullAxis * level.scale }
  var xHeight: Double { fullXHeight * level.scale }
  /// The thickness of bars.
  var ruleWidth: Double { 0.055 * em }
  /// The thickness of strokes that stand for glyphs.
  var stemWidth: Double { 0.07 * em }
  var cramped: Typesetter { at(level, isCramped: true) }

  func at(_ level: Level, isCramped: Bool = false) -> Typesetter {
    var inner = self
    inner.level = level
    inner.isCramped = self.isCramped || isCramped
    return inner
  }

  func box(_ node: MathNode) -> FormulaBox {
    switch node {
    case .symbol(let text, let role): symbol(text, role: role)
    case .text(let text): words(text)
    case .space(let eighteenths): FormulaBox(width: Double(eighteenths) / 18 * em)
    case .row(let nodes): row(nodes)
    case .fraction(let top, let bottom, let hasBar): fraction(top, over: bottom, hasBar: hasBar)
    case .root(let radicand, let index): root(of: radicand, index: index)
    case .scripts(let base, let lower, let upper) where base.role == .limits && level == .display,
      .stack(let base, let lower, let upper):
      stack(base, below: lower, above: upper)
    case .scripts(let base, let lower, let upper): scripts(on: box(base), lower: lower, upper: upper)
    case .accent(let base, let accent): accented(base, with: accent)
    case .fenced(let opening, let body, let closing): fenced(opening, body, closing)
    case .table(let rows, let alignment): table(rows, alignment: alignment)
    case .boxed(let body): framed(box(body))
    }
  }
}
