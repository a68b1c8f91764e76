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
  /// On Apple platforms they also carry presentation intents, of which SwiftUI's `Text` draws only the inline ones:
  /// a heading looks like body text there.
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
  init(_ run: Run) {
    typealias Keys = AttributeScopes.MarkdownRunAttributes
    self.init()
    set(Keys.StyleKey.self, to: run.style.isEmpty ? nil : run.style)
    set(Keys.TokenKey.self, to: run.token)
    set(Keys.HeadingLevelKey.self, to: run.headingLevel)
    set(Keys.TeXKey.self, to: run.tex)
    set(Keys.CustomSpanKey.self, to: run.custom)
    set(Keys.ColumnKey.self, to: run.column)
    set(AttributeScopes.FoundationAttributes.LinkAttribute.self, to: run.link.flatMap(URL.init(string:)))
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

  /// Setting nil would cost as much as setting a value.
  private mutating func set<Key: AttributedStringKey>(_ key: Key.Type, to value: Key.Value?) where Key.Value: Sendable {
    if let value { self[key] = value }
  }
}
