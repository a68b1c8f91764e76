import MDRender

extension Run {
  /// Whether it can be neither cut nor joined to the next.
  var standsForOneThing: Bool {
    let isFormulaOrCustom = hasDetails && (tex != nil || custom != nil)
    return isFormulaOrCustom || style.contains(.footnote)
  }

  func with(text: String) -> Run {
    var run = self
    run.text = text
    return run
  }
}
