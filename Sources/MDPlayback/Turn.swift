import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// One answer or prompt among those of an output. Each is a document of its own.
package struct Turn {
  /// Where its text comes from.
  package enum Source {
    case stream
    /// The keyboard, whose echo would mix with a live region.
    case typed
    /// A file, which `peek` decodes once more without using it up.
    case file(size: Int, peek: (_ body: ([WireEvent]) -> Void) -> Void)

    /// - Parameter isReplay: Whether the options slow it down.
    func takesTime(isReplay: Bool) -> Bool {
      switch self {
      case .stream: true
      case .typed: false
      case .file: isReplay
      }
    }
  }

  /// Where a message stands in a saved conversation.
  struct Saved {
    /// What stands above it.
    let name: String
    let isPrompt: Bool
    /// That of its turn, from 1.
    let number: Int
  }

  enum Label {
    case title(String)
    case speaker(Saved)
  }

  /// That of its reply.
  package var id = ""
  /// Set for a message of a saved conversation.
  var saved: Saved?
  /// Set if it only introduces what follows. A form that has no way of its own for that shows its text.
  var label: Label?
  /// The name of its file. It stands above it in styled text.
  package var title: String?
  package var source = Source.stream
  /// Whether it is a markdown file, and no answer.
  package var isDocument = false
  /// Finds the files that it names, for styled text.
  package var files: FileLinks?

  package init() {}

  func dialect(under settings: Settings) -> Dialect {
    var dialect = isDocument ? settings.dialect.forDocuments : settings.dialect
    if settings.joinsLines == true { dialect.rules.remove(.lineBreaks) }
    if settings.joinsLines == false { dialect.rules.formUnion(settings.dialect.rules.intersection(.lineBreaks)) }
    // Only a model writes reasoning and calls.
    if saved?.isPrompt == true { dialect.rules.subtract([.thinkTags, .controlMarkup]) }
    return dialect
  }
}

extension String {
  /// On one line, as markdown that can mean nothing else.
  var asLiteralMarkdown: String {
    let words = split(whereSeparator: { $0.isWhitespace }).joined(separator: " ")
    // A bracket after a backslash would open a formula.
    return String(bytes: words.utf8.flatMap { $0.isAny(of: "\\`*_[]<>&$~#|") ? Array("&#\($0);".utf8) : [$0] })
  }
}
