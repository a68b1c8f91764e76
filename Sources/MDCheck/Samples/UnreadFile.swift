import MDBytes
import MDJSON
import StreamWire

/// Knows the files that would pass as one answer of markdown or JSON, though they may hold many that nobody has read.
package struct UnreadFile: Sendable {
  /// The endings of the files that are refused, and so must not be passed over in a folder.
  package static let extensions = ["csv", "tsv", "gz", "bz2", "xz", "zst", "zip", "eval", "parquet"]

  private static let listKeys = Set(words: "results samples records rows responses outputs answers")
  private static let signatures: [(start: [UInt8], kind: String)] = [
    ([0x1F, 0x8B], "compressed with gzip"), ([0x28, 0xB5, 0x2F, 0xFD], "compressed with zstd"),
    ([0xFD, 0x37, 0x7A, 0x58, 0x5A], "compressed with xz"), ([0x50, 0x4B, 0x03, 0x04], "compressed, as a zip archive"),
    ([0x50, 0x4B, 0x05, 0x06], "compressed, as a zip archive"), (Array("PAR1".utf8) + [0x15], "a Parquet table"),
  ]

  /// That of the file's name, in lower case.
  private let ending: String

  init(name: String) {
    ending = name.split(separator: ".").dropFirst().last?.lowercased() ?? ""
  }

  /// Whether its name says that it has a record on each line.
  var isJSONLines: Bool { ["jsonl", "ndjson"].contains(ending) }

  private var isText: Bool { ["md", "markdown", "txt"].contains(ending) }

  /// Why bytes that start so cannot be read at all.
  func problem(withStart bytes: [UInt8]) -> String? {
    let isBzip = bytes.has("BZh", at: 0) && bytes.has("1AY&SY", at: 4)
    let kind = isBzip ? "compressed with bzip2" : Self.signatures.first { bytes.starts(with: $0.start) }?.kind
    guard let kind else { return nil }
    let advice = ending == "eval" ? "convert it with 'inspect log convert --to json'" : "give it as JSON or JSON Lines"
    return "the file is \(kind); \(advice)"
  }

  /// Why a file that no server has framed is not one answer either.
  ///
  /// - Parameter records: Its first JSON values, with nil for those that are none.
  func problem(with text: [UInt8], records: [JSON?]) -> String? {
    let content = text.filter { !$0.isWhitespace }
    let isData = isJSONLines || ["json", "sse", "bin"].contains(ending)
    if isData, content.isEmpty { return "the file is empty" }
    if !isText, content.elementsEqual("[]".utf8) { return "the log holds no answer" }
    if ["csv", "tsv"].contains(ending) || (!isText && Self.hasTableHeader(text)) {
      return "the file is a CSV table; give its rows as JSON Lines"
    }
    let known = records.compactMap(\.self)
    if known.count > 1, known[0].isObject, records[0] != nil, let problem = Self.ambiguity(ofRecords: known) {
      return problem
    }
    // A file that is named as text holds an answer, and a mistake in its JSON is the model's.
    guard !isText else { return nil }
    let opensJSON = content.opensJSON(at: 0) || content.has("[\"", at: 0)
    guard opensJSON || (isData && content.first?.isAny(of: "{[") == true) else {
      let isFenced = content.has("```", at: 0) && !Self.mayBeLog(Array(text.drop { $0 != "{" }))
      return isJSONLines || (ending == "json" && !isFenced) ? "line 1 is no JSON object or array" : nil
    }
    do {
      return problem(with: try JSON(parsing: text))
    } catch .malformed(let offset) {
      if known.count > 1, records[0] != nil, records[1] != nil { return Self.unknownRecords }
      return isJSONLines || Self.mayBeLog(text) ? "the log is not valid JSON at byte \(offset)" : nil
    } catch .truncated {
      return isData || Self.mayBeLog(text) ? "the JSON is cut short" : nil
    } catch {
      return "the JSON is nested more than \(JSONError.depthLimit) deep"
    }
  }

  /// Why records with text under a usual key are neither one stream nor one answer.
  static func ambiguity(ofRecords records: [JSON]) -> String? {
    ambiguity(at: records.lazy.compactMap(TextKeys.pointer(toStringIn:)).first)
  }

  private func problem(with json: JSON) -> String? {
    if let pointer = TextKeys.pointer(toAnswersIn: json) { return Self.ambiguity(at: pointer) }
    let hasEmptyList = json.members.contains {
      Self.listKeys.contains($0.key) && $0.value.isArray && !$0.value[0].exists
    }
    return hasEmptyList ? "the log holds no answer" : isJSONLines ? Self.unknownRecords : nil
  }

  private static let unknownRecords = "the records are of no known kind; say where their text is with --text-at POINTER"

  private static func ambiguity(at pointer: String?) -> String? {
    pointer.map { pointer in
      let word = pointer.contains("*") ? "\"\(pointer)\"" : pointer
      return "this may be a log or one JSON answer; say which with '--text-at \(word)' or '--from markdown'"
    }
  }

  private static func hasTableHeader(_ text: [UInt8]) -> Bool {
    let names = text.prefix { !$0.isLineEnd }.filter { $0 != "\"" }.split { $0.isAny(of: ",;\t") }
    let areNames = names.allSatisfy { $0.allSatisfy { $0.isAlphanumeric || $0.isAny(of: "_.-") } }
    return names.count > 1 && areNames && names.contains { TextKeys.usual.contains(String(bytes: $0).lowercased()) }
  }

  /// It goes by as much of the text as is JSON.
  private static func mayBeLog(_ text: [UInt8]) -> Bool {
    let json: JSON
    do {
      json = try JSON(parsing: text, closingAtEnd: true)
    } catch .malformed(let offset) where offset < text.count {
      return mayBeLog(Array(text[..<offset]))
    } catch {
      return false
    }
    return EvaluationLog(json) != nil || BatchRow(json[0].or(json)) != nil || TextKeys.pointer(toAnswersIn: json) != nil
  }
}
