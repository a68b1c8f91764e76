import MDRender
import StreamMarkdown

/// A formula that can be typeset with any toolkit's fonts.
///
/// It holds no geometry until ``layout(size:maxWidth:measurer:)`` is called. It is `Hashable`, so that a view can keep
/// a layout for as long as the formula stays the same.
public struct Formula: Hashable, Sendable {
  /// Its TeX, and whether it is set in display style.
  public let math: Inline.Math
  private let node: MathNode

  /// Nil unless all of the TeX is understood.
  public init?(_ math: Inline.Math) {
    guard let node = MathNode(math) else { return nil }
    self.math = math
    self.node = node
  }

  /// Typesets it for text of a font size. Lengths are in the unit of `size`.
  ///
  /// A formula that is wider than `maxWidth` breaks before a relation or a binary operator, or at a `\quad`, but never
  /// within brackets. If that is not enough, the layout is wider than `maxWidth`.
  ///
  /// - Complexity: O(the length of the TeX), which is at most 8 KB.
  public func layout(size: Double, maxWidth: Double = .infinity, measurer: some FormulaMeasurer) -> Layout {
    let typesetter = Typesetter(size: size, level: math.isDisplay ? .display : .text, measurer: measurer)
    return Layout(typesetter.lines(of: node, maxWidth: maxWidth))
  }

  /// Whether they have the same source.
  public static func == (left: Self, right: Self) -> Bool { left.math == right.math }

  /// Hashes its source.
  public func hash(into hasher: inout Hasher) { hasher.combine(math) }
}

extension Presentation.Row {
  /// The formula of a display-formula row, for a view to draw in place of the runs. Nil if its TeX cannot be read.
  ///
  /// - Complexity: O(the length of the TeX).
  public var formula: Formula? {
    guard case .formula(let math) = content else { return nil }
    return Formula(math)
  }
}

extension Run {
  /// The formula that this run shows. Nil if it shows none, or if its TeX cannot be read.
  ///
  /// - Complexity: O(the length of the TeX).
  public var formula: Formula? {
    guard let tex else { return nil }
    return Formula(Inline.Math(tex: tex, isDisplay: style.contains(.display)))
  }
}
