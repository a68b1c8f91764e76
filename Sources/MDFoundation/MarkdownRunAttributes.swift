import Foundation
import MDRender
import MDView
import StreamMarkdown

extension AttributeScopes {
  /// What a `Run` says of its text, besides its link.
  public struct MarkdownRunAttributes: AttributeScope {
    public let runStyle: StyleKey
    public let tokenKind: TokenKey
    public let headingLevel: HeadingLevelKey
    public let tex: TeXKey
    public let sourceRange: SourceRangeKey
    public let customSpan: CustomSpanKey
    public let column: ColumnKey
    public let paragraphFormat: FormatKey
    public let foundation: FoundationAttributes

    public enum StyleKey: AttributedStringKey {
      public typealias Value = Run.Style
      public static let name = "StreamMarkdown.style"
    }

    public enum TokenKey: AttributedStringKey {
      public typealias Value = CodeToken.Kind
      public static let name = "StreamMarkdown.tokenKind"
    }

    public enum HeadingLevelKey: AttributedStringKey {
      public typealias Value = Int
      public static let name = "StreamMarkdown.headingLevel"
    }

    public enum TeXKey: AttributedStringKey {
      public typealias Value = String
      public static let name = "StreamMarkdown.tex"
    }

    public enum SourceRangeKey: AttributedStringKey {
      public typealias Value = Range<Int>
      public static let name = "StreamMarkdown.sourceRange"
    }

    public enum CustomSpanKey: AttributedStringKey {
      public typealias Value = Inline.Custom
      public static let name = "StreamMarkdown.customSpan"
    }

    public enum ColumnKey: AttributedStringKey {
      public typealias Value = Int
      public static let name = "StreamMarkdown.column"
    }

    public enum FormatKey: AttributedStringKey {
      public typealias Value = Presentation.Format
      public static let name = "StreamMarkdown.paragraphFormat"
    }
  }

  public var markdownRuns: MarkdownRunAttributes.Type { MarkdownRunAttributes.self }
}

extension AttributeDynamicLookup {
  public subscript<Key: AttributedStringKey>(dynamicMember keyPath: KeyPath<AttributeScopes.MarkdownRunAttributes, Key>)
    -> Key
  {
    self[Key.self]
  }
}
