/// How fast text that has arrived is shown.
public struct RevealPace: Hashable, Sendable {
  enum Unit { case grapheme, word }

  enum Rate: Hashable {
    case immediate
    case adaptive
    /// The time for each unit.
    case fixed(Duration)
  }

  let unit: Unit
  let rate: Rate

  /// Text shows as it arrives.
  public static let off = RevealPace(unit: .grapheme, rate: .immediate)
  /// A burst is spread over frames by grapheme, so fast that the text trails by under half a second.
  public static let adaptive = RevealPace(unit: .grapheme, rate: .adaptive)
  /// Like ``adaptive``, in whole words.
  public static let adaptiveByWord = RevealPace(unit: .word, rate: .adaptive)

  /// A steady rate, however far the text then trails.
  public static func graphemes(perSecond rate: Int) -> RevealPace {
    RevealPace(unit: .grapheme, rate: .fixed(.seconds(1) / max(1, rate)))
  }

  /// A steady delay for each word, however far the text then trails.
  public static func words(every delay: Duration) -> RevealPace {
    RevealPace(unit: .word, rate: delay > .zero ? .fixed(delay) : .immediate)
  }
}
