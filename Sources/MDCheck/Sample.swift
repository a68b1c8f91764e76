import MDBytes
import MDJSON
import StreamWire

/// One answer to check: markdown, or a recorded response.
public struct Sample: Sendable {
  /// Tells it from the others of its file. Empty if it is alone there.
  public let name: String
  let bytes: [UInt8]
  let format: WireFormat
  /// Why it could not be read.
  var problem: String?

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

  /// The samples in a file: one for each line if it is JSON Lines with text at `pointer`, else the file itself.
  ///
  /// A line is named by its `id`, or else by its number. A stream of no known format is read with the pointer too.
  public static func all(in file: [UInt8], format: WireFormat = .auto, textAt pointer: String? = nil) -> [Sample] {
    guard let path = pointer.flatMap(JSONPointer.init), let pointed = pointer.flatMap(WireFormat.init(textAt:)) else {
      var sample = Sample(bytes: file, format: format)
      sample.problem = pointer.map { "'\($0)' is no JSON pointer" }
      return [sample]
    }
    var encoding = TextEncoding()
    let lines = lines(in: encoding.convert(file, isLast: true)).map {
      (number: $0.number, json: try? JSON(parsing: Array($0.text)))
    }
    guard lines.prefix(3).contains(where: { $0.json?[path].isString == true }) else {
      var decoder = WireDecoder(format: format)
      let isUnknown = (decoder.decode(file) + decoder.finish()).contains { event in
        if case .failure(let failure) = event {
          failure.kind == .unknownFormat
        } else if case .jsonAnswer = event {
          true
        } else {
          false
        }
      }
      return [Sample(bytes: file, format: isUnknown ? pointed : format)]
    }
    var names: Set<String> = []
    return lines.map { number, json in
      let id = json?["id"].text.flatMap { names.insert($0).inserted ? $0 : nil }
      var sample = Sample(markdown: json?[path].string ?? "", name: id ?? "line \(number)")
      if json?[path].isString != true {
        sample.problem = "line \(number) " + (json == nil ? "is not JSON" : "has no text at \(pointed.name)")
      }
      return sample
    }
  }

  /// The lines that are not blank, with any kind of line end.
  private static func lines(in text: [UInt8]) -> [(number: Int, text: ArraySlice<UInt8>)] {
    text.splitIntoLines().enumerated().filter { !$1.allSatisfy(\.isWhitespace) }.map { ($0 + 1, $1) }
  }
}
