import MDRender

extension Run {
  /// Whether it can be neither cut nor joined to the next.
  var standsForOneThing: Bool { style.contains(.footnote) || (hasDetails && (tex != nil || custom != nil)) }

  func with(text: String) -> Run {
    var run = self
    run.text = text
    return run
  }
}
