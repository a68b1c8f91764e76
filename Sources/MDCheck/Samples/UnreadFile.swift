import MDBytes
import MDJSON
import StreamWire

/// Knows the files that would pass as one answer of markdown or JSON, though they may hold many that nobody has read.
package struct UnreadFile: Sendable {
  /// The endings of the files that are refused, and so must not be passed over in a folder.
  package static let extensions = ["csv", "tsv", "gz", "bz2", "xz", "zst", "zip", "eval", "parquet"]

  private static let textKeys = Set(
    words: "text content output response answer completion generation prediction model_output model_response")
  private static let caseKeys = Set(words: "id prompt input question instruction model")
  private static let signatures: [(start: [UInt8], kind: String)] = [
    ([0x1F, 0x8B], "compressed with gzip"), ([0x28, 0xB5, 0x2F, 0xFD], "compressed with zstd"),
    ([0xFD, 0x37, 0x7A, 0x58, 0x5A], "compressed with xz"), ([0x50, 0x4B, 0x03, 0x04], "compressed, as a zip archive"),
    ([0x50, 0x4B, 0x05, 0x06], "compressed, as a zip archive"), (Array("PAR1".utf8) + [0x15], "a Parquet table"),
  ]
  /// A list of cases lies no deeper.
  private static let depthLimit = 3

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
    guard content.opensJSON(at: 0) else {
      let hasLogBelow = ending == "json" && Self.mayBeLog(Array(text.drop { $0 != "{" }))
      return isJSONLines || hasLogBelow ? "line 1 is not JSON" : nil
    }
    do {
      let json = try JSON(parsing: text)
      return Self.ambiguity(at: Self.textPlace(in: json)) ?? (isJSONLines ? Self.unknownRecords : nil)
    } catch .malformed(let offset) {
      let known = records.compactMap(\.self)
      if known.count > 1, records[0] != nil, records[1] != nil {
        return Self.ambiguity(at: known.lazy.compactMap { Self.textKey(in: $0) }.first) ?? Self.unknownRecords
      }
      return isJSONLines || Self.mayBeLog(text) ? "the log is not valid JSON at byte \(offset)" : nil
    } catch .truncated {
      return isData || Self.mayBeLog(text) ? "the JSON is cut short" : nil
    } catch {
      return "the JSON is nested more than \(JSONError.depthLimit) deep"
    }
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
    return names.count > 1 && areNames && names.contains { textKeys.contains(String(bytes: $0).lowercased()) }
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
    return EvaluationLog(json) != nil || BatchRow(json[0].or(json)) != nil || textPlace(in: json) != nil
  }

  /// The pointer that would read it as a log, if it looks like one.
  private static func textPlace(in json: JSON) -> String? {
    if json.isArray { return json.elements.lazy.compactMap { textKey(in: $0) ?? listPlace(in: $0, depth: 1) }.first }
    let isCase = json.members.contains { caseKeys.contains($0.key) }
    return listPlace(in: json, depth: 0) ?? (isCase ? textKey(in: json) : nil)
  }

  private static func listPlace(in json: JSON, depth: Int) -> String? {
    guard depth < depthLimit else { return nil }
    for (key, value) in json.members {
      let inList = value.elements.lazy.compactMap { textKey(in: $0) }.first.map { "/*" + $0 }
      if let rest = inList ?? listPlace(in: value, depth: depth + 1) { return "/" + JSONPointer.escaped(key) + rest }
    }
    return nil
  }

  /// The pointer to a record's text, under a usual key or within an object there.
  private static func textKey(in record: JSON) -> String? {
    for (key, value) in record.members where textKeys.contains(key) || key == "message" {
      if value.isString, key != "message" { return "/" + key }
      if let rest = value["choices"][0].exists ? "/choices/0/message/content" : textKey(in: value) {
        return "/" + key + rest
      }
    }
    return nil
  }
}
