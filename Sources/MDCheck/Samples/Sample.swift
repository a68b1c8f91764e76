import MDChat
import StreamMarkdown
import StreamWire

/// One answer to check: markdown, or a recorded response.
public struct Sample: Sendable {
  /// Tells it from the others of its file. Empty if it is alone there.
  public internal(set) var name: String
  /// Where its record starts, if its file is a log.
  public internal(set) var line: Int?
  /// The value at ``SampleReader/init(format:textAt:groupAt:)``'s pointer.
  public internal(set) var group: String?
  let bytes: [UInt8]
  let format: WireFormat
  /// Why it could not be read.
  var problem: String?
  /// What its record says beside the text.
  var ending: WireEvent?
  var callsTools = false
  /// Which of its response's choices it is, from 0.
  var choice = 0

  /// Text that is taken as markdown, whatever it starts with.
  public init(markdown: String, name: String = "") {
    self.init(bytes: markdown.utf8, format: .markdown, name: name)
  }

  /// A recorded response, or markdown.
  public init(bytes: some Sequence<UInt8>, format: WireFormat = .auto, name: String = "") {
    self.name = name
    self.bytes = Array(bytes)
    self.format = format
  }

  /// The samples in a file, as a ``SampleReader`` finds them.
  public static func all(in file: [UInt8], format: WireFormat = .auto, textAt pointer: String? = nil) -> [Sample] {
    var reader = SampleReader(format: format, textAt: pointer)
    return reader.read(file) + reader.finish()
  }

  package func reply(in dialect: Dialect) -> Reply { Reading(of: self, cutInto: [bytes[...]], dialect: dialect).reply }

  init(problem: String) {
    self.init(markdown: "")
    self.problem = problem
  }
}
