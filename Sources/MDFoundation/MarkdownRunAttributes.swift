import Foundation
import MDRender
import MDView
import StreamMarkdown

extension AttributeScopes {
  /// What a `Run` says of its text, besides its link.
  public struct MarkdownRunAttributes: AttributeScope {
    /// A run's styles.
    public let runStyle: StyleKey
    /// The kind of a token of code.
    public let tokenKind: TokenKey
    /// The level of the heading around it.
    public let headingLevel: HeadingLevelKey
    /// A formula's source.
    public let tex: TeXKey
    /// The host's own span that it shows.
    public let customSpan: CustomSpanKey
    /// Its column in a table.
    public let column: ColumnKey
    /// What styles its paragraph.
    public let paragraphFormat: FormatKey
    /// Foundation's own attributes, such as a link.
    public let foundation: FoundationAttributes

    /// The key for a run's styles.
    public enum StyleKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = Run.Style
      /// Its name in an archive.
      public static let name = "StreamMarkdown.style"
    }

    /// The key for the kind of a token.
    public enum TokenKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = CodeToken.Kind
      /// Its name in an archive.
      public static let name = "StreamMarkdown.tokenKind"
    }

    /// The key for a heading's level.
    public enum HeadingLevelKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = Int
      /// Its name in an archive.
      public static let name = "StreamMarkdown.headingLevel"
    }

    /// The key for a formula's source.
    public enum TeXKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = String
      /// Its name in an archive.
      public static let name = "StreamMarkdown.tex"
    }

    /// The key for a host's own span.
    public enum CustomSpanKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = Inline.Custom
      /// Its name in an archive.
      public static let name = "StreamMarkdown.customSpan"
    }

    /// The key for a table's column.
    public enum ColumnKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = Int
      /// Its name in an archive.
      public static let name = "StreamMarkdown.column"
    }

    /// The key for a paragraph's format.
    public enum FormatKey: AttributedStringKey {
      /// The type of its value.
      public typealias Value = Presentation.Format
      /// Its name in an archive.
      public static let name = "StreamMarkdown.paragraphFormat"
    }
  }

  /// The scope of the attributes that runs carry.
  public var markdownRuns: MarkdownRunAttributes.Type { MarkdownRunAttributes.self }
}

extension AttributeDynamicLookup {
  /// Lets code name those attributes as properties.
  public subscript<Key: AttributedStringKey>(dynamicMember keyPath: KeyPath<AttributeScopes.MarkdownRunAttributes, Key>)
    -> Key
  {
    self[Key.self]
  }
}
