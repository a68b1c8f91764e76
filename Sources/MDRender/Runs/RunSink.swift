import StreamMarkdown

/// Takes a leaf's text as runs. It also hears where each span starts and ends, which markup needs.
protocol RunSink {
  /// Returns false if the sink has dealt with the whole span.
  mutating func enter(_ span: Inline) -> Bool
  mutating func leave(_ span: Inline)
  mutating func add(_ run: Run)
  /// `run` has the formula's attributes, and no text.
  mutating func add(_ formula: Inline.Math, as run: Run)
  mutating func addBreak(isHard: Bool)
}

extension RunSink {
  /// Adds the runs of `inline`. They inherit the attributes of `outer`.
  mutating func add(_ inline: Inline, within outer: Run = Run("")) {
    var run = outer
    switch inline {
    case .text(let text):
      run.text = text
      return add(run)
    case .softBreak: return addBreak(isHard: false)
    case .lineBreak: return addBreak(isHard: true)
    case .code(let text): (run.text, run.style) = (text, run.style.union(.code))
    case .html(let text): (run.text, run.style) = (text, run.style.union(.markup))
    case .math(let formula):
      run.style.insert(.math)
      return add(formula, as: run)
    case .footnoteMark(let label), .footnoteLabel(let label):
      (run.text, run.style) = (label, run.style.union(.footnote))
    case .subscript: run.style.insert(.subscript)
    case .superscript: run.style.insert(.superscript)
    case .keyboard: run.style.insert(.keyboard)
    case .emphasis: run.style.insert(.emphasis)
    case .strong: run.style.insert(.strong)
    case .strikethrough: run.style.insert(.strikethrough)
    case .link(let link): run.link = link.destination
    case .image(let link):
      (run.link, run.imageAddress, run.style) = (
        run.link ?? link.destination, link.destination, run.style.union(.image)
      )
    }
    guard enter(inline) else { return }
    if run.text.isEmpty {
      for child in inline.children { add(child, within: run) }
    } else {
      add(run)
    }
    leave(inline)
  }
}
