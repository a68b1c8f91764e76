import MDBytes

/// How text is measured and wrapped for one attempt at a layout.
struct Metrics {
  static let unbounded = 1 << 24

  /// A picture has true shapes and crow's feet, which need other room than their stand-ins in text.
  var isPicture = false
  var measure: (String) -> Int
  /// Labels wrap at this many cells.
  var wrap = 32
  /// A word that is too long for its line stays whole up to this width.
  var widestWord = unbounded
  /// The columns that a graph may spread over to straighten its edges.
  var spread = unbounded
  /// Whether a graph runs across the direction that it asks for.
  var isTurned = false
  /// The columns of a narrow form: a graph folds its ranks into them, and a sequence writes across its lifelines.
  var room: Int?
  var heads = Heads.Arrangement.inOneRow

  func block(ofEdge label: Label) -> TextBlock { block(label, wrap: min(wrap, 24)) }

  func wrapping(at wrap: Int) -> Metrics { changed { $0.wrap = wrap } }
  func breaking(at widestWord: Int) -> Metrics { changed { $0.widestWord = widestWord } }

  func confined(to room: Int) -> Metrics {
    changed {
      $0.room = max(room, 1)
      $0.spread = max(room, 1)
    }
  }

  func changed(by change: (inout Metrics) -> Void) -> Metrics {
    var copy = self
    change(&copy)
    return copy
  }
}

extension Metrics {
  /// No font is at hand, so widths are estimated, on the generous side, for a sans-serif font of 13 points.
  init(forPictureWith columns: @escaping (String) -> Int) {
    self.init(isPicture: true) { text in
      var points = 0
      for scalar in text.unicodeScalars {
        points += scalar.isASCII ? Self.points(of: UInt8(scalar.value)) : columns(String(scalar)) > 1 ? 15 : 9
      }
      return (points + 7) / 8
    }
    wrap = 28
  }

  private static func points(of character: UInt8) -> Int {
    if character.isAny(of: " ijlI.,:;!|'") { return 4 }
    if character.isAny(of: "frt()[]/-") { return 5 }
    if character.isAny(of: "mwMW@%") { return 12 }
    return character.isLowercase || character.isDigit ? 8 : 9
  }
}
