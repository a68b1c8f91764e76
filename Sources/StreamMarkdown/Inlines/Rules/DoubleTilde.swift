import MDBytes

extension InlineRule {
  static let doubleTilde = InlineRule(name: .doubleTilde, triggers: "~") { index, text, _ in
    let run = text.run(at: index)
    return run.count == 2 || text.breaksOff(at: run.upperBound) ? nil : Finding(.literal, run)
  }
}
