import MDBytes
import MDChat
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

  /// That of its reply.
  package var id = ""
  /// Stands above it in every form that has prose.
  package var speaker: String?
  /// The name of its file. It stands above it in styled text.
  package var title: String?
  package var source = Source.stream
  /// Whether its lines were wrapped by hand, whatever the options say.
  package var joinsLines = false

  package init() {}

  /// The speaker's name in bold, as markdown that can mean nothing else.
  var label: String? {
    guard let name = speaker?.split(whereSeparator: { $0.isWhitespace }).joined(separator: " "), !name.isEmpty else {
      return nil
    }
    let escaped = name.utf8.flatMap { $0.isPunctuation ? [UInt8(ascii: "\\"), $0] : [$0] }
    return "**\(String(bytes: escaped))**\n"
  }
}
