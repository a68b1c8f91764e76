import MDRender
import StreamWire

/// What the attributes of an element chose.
struct Settings {
  var common = ReplySettings()
  var pace = RevealPace.adaptive
  var format: WireFormat?

  mutating func set(_ option: Option) throws(OptionError) {
    switch option.name {
    case "reveal": pace = try Self.pace(of: option)
    case "from", "text-at": format = try Input.format(of: option)
    default: try common.set(option)
    }
  }

  private static func pace(of option: Option) throws(OptionError) -> RevealPace {
    if let rate = Int(option.value), rate > 0 { return .graphemes(perSecond: rate) }
    switch option.value {
    case "auto": return .adaptive
    case "words": return .adaptiveByWord
    case "off": return .off
    default: throw option.refusal(expecting: "auto, words, off or a number of graphemes a second")
    }
  }
}
