/// How formulas are shown.
@nonexhaustive
public enum MathStyle: Hashable, Sendable {
  /// As Unicode in text and as MathML in HTML. A formula that cannot be converted whole shows as its TeX.
  case converted
  case tex
}
