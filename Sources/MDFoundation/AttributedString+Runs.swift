import Foundation
import MDRender

/// Supplies what stands in the text for an image. Nothing is loaded unless a host does it here.
public protocol RunImageProvider {
  /// Asked only for an image that `RunBuilder.addresses` allows. Nil leaves it as a link.
  func attributedString(forImageAt address: URL, description: String) -> AttributedString?
}

extension AttributedString {
  /// The runs with their attributes in `MarkdownRunAttributes`, and with links.
  ///
  /// On Apple platforms they also carry presentation intents, which SwiftUI's `Text` draws.
  public init(runs: [MDRender.Run], images: (any RunImageProvider)? = nil) {
    self.init()
    var rest = runs[...]
    while let first = rest.first {
      // An image's description may be several runs.
      let group = first.imageAddress == nil ? rest.prefix(1) : rest.prefix { $0.imageAddress == first.imageAddress }
      rest = rest.dropFirst(group.count)
      if let address = first.imageAddress.flatMap(URL.init(string:)),
        let image = images?.attributedString(forImageAt: address, description: group.map(\.text).joined())
      {
        append(image)
      } else {
        for run in group { append(AttributedString(run.text, attributes: AttributeContainer(run))) }
      }
    }
  }
}

extension AttributeContainer {
  fileprivate init(_ run: Run) {
    self.init()
    self[AttributeScopes.MarkdownRunAttributes.StyleKey.self] = run.style.isEmpty ? nil : run.style
    self[AttributeScopes.MarkdownRunAttributes.TokenKey.self] = run.token
    self[AttributeScopes.MarkdownRunAttributes.HeadingLevelKey.self] = run.headingLevel
    self[AttributeScopes.MarkdownRunAttributes.TeXKey.self] = run.tex
    self[AttributeScopes.MarkdownRunAttributes.SourceRangeKey.self] = run.sourceRange
    self[AttributeScopes.MarkdownRunAttributes.CustomSpanKey.self] = run.custom
    self[AttributeScopes.MarkdownRunAttributes.ColumnKey.self] = run.column
    self.link = run.link.flatMap(URL.init(string:))
    #if canImport(Darwin)
      let intents: [(Run.Style, InlinePresentationIntent)] = [
        (.emphasis, .emphasized), (.strong, .stronglyEmphasized), (.strikethrough, .strikethrough),
        ([.code, .codeBlock, .keyboard], .code),
      ]
      self.inlinePresentationIntent = InlinePresentationIntent(
        intents.filter { !$0.0.isDisjoint(with: run.style) }.map(\.1))
      self.presentationIntent = run.headingLevel.map { PresentationIntent(.header(level: $0), identity: 0) }
    #endif
  }
}
