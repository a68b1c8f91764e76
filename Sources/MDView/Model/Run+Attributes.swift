import MDRender

extension Run {
  /// Whether it can be neither cut nor joined to the next.
  var standsForOneThing: Bool { custom != nil || !style.isDisjoint(with: [.math, .footnote]) }

  func with(text: String) -> Run {
    var run = self
    run.text = text
    return run
  }

  func hasAttributes(of other: Run) -> Bool {
    guard style == other.style, token == other.token, column == other.column, link == other.link else { return false }
    guard headingLevel == other.headingLevel else { return false }
    return title == other.title && imageAddress == other.imageAddress && tex == other.tex && custom == other.custom
  }
}
