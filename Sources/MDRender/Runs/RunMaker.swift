import MDBytes
import StreamMarkdown

/// The one way from inlines to runs, for answers, cards and sources: it applies the address policy, gives links their
/// titles, shows control characters, and converts math. A ``RunSink`` passes it what it hears, and places the runs.
package struct RunMaker: Sendable {
  private struct Rules {
    let addresses: AddressPolicy
    let math: MathStyle
    let imageWord: String
  }

  @Boxed private var rules: Rules
  /// The open links, images and marks, which say more than a context can.
  private var spans: [Inline] = []

  /// - Parameter imageWord: Stands for an image that has no description.
  package init(addresses: AddressPolicy, math: MathStyle, imageWord: String) {
    rules = Rules(addresses: addresses, math: math, imageWord: imageWord)
  }

  package static func run(ofCode text: Bytes, token: CodeToken?) -> Run {
    var run = Run(Controls.shown(in: text, context: .code), style: .codeBlock)
    run.token = token?.kind
    return run
  }

  /// Returns what stands in for the span, if it has no text.
  package mutating func enter(_ span: Inline, within outer: RunContext) -> Run? {
    spans.append(span)
    guard case .image(let image) = span, image.content.isEmpty else { return nil }
    return run(of: rules.imageWord, in: outer.entering(span))
  }

  /// Returns what follows the span: a refused address is still part of the answer.
  package mutating func leave(_ span: Inline) -> Run? {
    spans.removeLast()
    switch span {
    case .image(let image) where rules.addresses.allowsImage(at: image.destination): return nil
    case .link(let link), .image(let link):
      let isShown = rules.addresses.allowsLink(to: link.destination) || link.showsItsAddress
      return isShown ? nil : run(of: " (\(link.shortDestination))", in: RunContext())
    default: return nil
    }
  }

  package func run(of text: String, in context: RunContext) -> Run {
    let isVerbatim = context.style.contains(.code) || context.link != nil
    return run(showing: Controls.shown(in: text, context: isVerbatim ? .inlineCode : .prose), in: context)
  }

  package func run(of formula: Inline.Math, in context: RunContext) -> Run {
    let text = (rules.math == .converted ? MathNode(formula).map(UnicodeMath.line) : nil) ?? formula.tex
    var run = run(showing: Controls.shown(in: text, context: .prose), in: context)
    run.tex = formula.tex
    if formula.isDisplay { run.style.insert(.display) }
    return run
  }

  private func run(showing text: String, in context: RunContext) -> Run {
    var run = Run(text, style: context.style)
    if let link = context.link, !link.isEmpty, rules.addresses.allowsLink(to: link) { run.link = link }
    if let image = context.imageAddress, rules.addresses.allowsImage(at: image) { run.imageAddress = image }
    for span in spans {
      switch span {
      case .link(let link), .image(let link):
        if !link.title.isEmpty { run.title = link.title.withVisibleControls }
        if link.isCitation { run.style.insert(.citation) }
      case .footnoteLabel: run.style.insert(.note)
      case .custom(let custom): run.custom = custom
      default: break
      }
    }
    return run
  }
}
