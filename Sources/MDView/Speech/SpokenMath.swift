import MDRender
import StreamMarkdown

/// Says a formula in words. A symbol that it has no word for is left to the screen reader, which knows Unicode's names.
struct SpokenMath {
  private static let symbols = [
    "+": "plus", "−": "minus", "-": "minus", "±": "plus or minus", "×": "times", "⋅": "times", "·": "times",
    "÷": "divided by", "/": "divided by", "=": "equals", "≠": "does not equal", "≈": "is approximately",
    "<": "is less than", ">": "is greater than", "≤": "is at most", "≥": "is at least", "∈": "is in", "→": "goes to",
    "∑": "sum", "∏": "product", "∫": "integral", "∞": "infinity", "∂": "partial", "!": "factorial", "′": "prime",
    "(": "open bracket", ")": "close bracket", "[": "open bracket", "]": "close bracket", "lim": "limit",
  ]
  private static let powers = ["2": "squared", "3": "cubed", "∘": "degrees", "′": "prime"]

  let options: Presentation.Options

  /// Its TeX, if that is not understood.
  func words(of tex: String) -> String {
    MathNode(Inline.Math(tex: tex, isDisplay: false)).map { words(of: $0).joined(separator: " ") } ?? tex
  }

  private func word(_ english: String) -> [String] { [options.translate(.mathWord(english))] }

  private func words(of node: MathNode) -> [String] {
    switch node {
    case .symbol(let symbol, _): Self.symbols[symbol].map(word) ?? (symbol.isEmpty ? [] : [symbol])
    case .text(let text): [text]
    case .space: []
    case .row(let nodes): nodes.flatMap(words)
    case .fraction(let top, let bottom, let hasBar): grouped(top) + word(hasBar ? "over" : "choose") + grouped(bottom)
    case .root(let radicand, nil): word("square root of") + grouped(radicand)
    case .root(let radicand, let index?): word("root") + words(of: index) + word("of") + grouped(radicand)
    case .scripts(let base, let lower, let upper), .stack(let base, let lower, let upper):
      words(of: base) + scripts(lower: lower, upper: upper, areLimits: base.role == .limits || base.role == .integral)
    case .accent(let base, let accent): grouped(base) + [accent.spacing]
    case .fenced(let opening, let body, let closing):
      words(of: .row([.symbol(opening, .opening), body, .symbol(closing, .closing)]))
    case .table(let rows, _):
      zip(1..., rows).flatMap { number, cells in word("row") + ["\(number):"] + cells.flatMap(words) }
    case .boxed(let body): words(of: body)
    }
  }

  private func scripts(lower: MathNode?, upper: MathNode?, areLimits: Bool) -> [String] {
    let below = lower.map { word(areLimits ? "from" : "sub") + words(of: $0) } ?? []
    guard let upper else { return below }
    if areLimits { return below + word("to") + words(of: upper) + word("of") }
    if case .symbol(let symbol, _) = upper, let power = Self.powers[symbol] { return below + word(power) }
    return below + word("to the power") + grouped(upper)
  }

  /// A listener cannot hear where a part of several words ends.
  private func grouped(_ node: MathNode) -> [String] {
    let inner = words(of: node)
    return inner.count > 1 ? word("the quantity") + inner + word("end") : inner
  }
}
