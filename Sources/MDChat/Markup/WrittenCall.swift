import MDBytes
import MDJSON

/// A call that a model has written in its text, as JSON or in one of the dialects of XML that chat templates have.
struct WrittenCall {
  /// No server knows such a call, so the host must not run it.
  static let idPrefix = "written-"

  let name: String
  /// As JSON.
  var arguments: String { wholeArguments ?? "{" + members.joined(separator: ",") + "}" }

  private var wholeArguments: String?
  private var members: [String] = []

  /// Whether a body that starts so may be one. More text cannot change a no.
  static func mayStart(_ body: Bytes) -> Bool {
    body.drop { $0.isWhitespace }.drop { isInName($0) }.first { !$0.isWhitespace }?.isAny(of: "{[<>") ?? true
  }

  /// Nil unless all of the body is calls.
  static func all(in body: [UInt8]) -> [WrittenCall]? {
    let calls = (try? JSON(parsing: body)).map(calls(in:)) ?? body.withUnsafeBufferPointer(calls(inTags:))
    return calls?.isEmpty == false ? calls : nil
  }

  private static func isInName(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte.isAny(of: "_-.") }

  private static func calls(in json: JSON) -> [WrittenCall]? {
    let objects = json.isArray ? Array(json.elements) : [json]
    let calls = objects.compactMap { object in
      object["name"].string.map {
        WrittenCall(name: $0, wholeArguments: object["arguments"].or(object["parameters"]).text)
      }
    }
    return calls.count == objects.count ? calls : nil
  }

  private static func calls(inTags body: Bytes) -> [WrittenCall]? {
    var calls: [WrittenCall] = []
    var key = ""
    var index = 0
    while index < body.count {
      let start = body.find(UInt8(ascii: "<"), from: index)
      guard read(loose: body.part(index..<start), into: &calls) else { return nil }
      guard start < body.count else { break }
      guard let tag = Tag(at: start, in: body) else { return nil }
      index = tag.end
      if tag.isCloser { continue }
      if ["function", "invoke"].contains(tag.name), let name = tag.value {
        calls.append(WrittenCall(name: name))
        continue
      }
      guard let (content, end) = tag.content(in: body), !calls.isEmpty else { return nil }
      index = end
      switch tag.name {
      case "arg_key": key = content
      case "arg_value": calls[calls.count - 1].add(content, as: key)
      default: calls[calls.count - 1].add(content, as: tag.value ?? tag.name)
      }
    }
    return calls
  }

  /// Between tags there may be a bare name, or all the arguments as JSON. Returns false for anything else.
  private static func read(loose text: Bytes, into calls: inout [WrittenCall]) -> Bool {
    let words = Array(text.drop { $0.isWhitespace }.droppingLast { $0.isWhitespace })
    guard !words.isEmpty else { return true }
    if calls.isEmpty, words.allSatisfy(isInName) {
      calls = [WrittenCall(name: String(bytes: words))]
      return true
    }
    guard !calls.isEmpty, (try? JSON(parsing: words))?.isObject == true else { return false }
    calls[calls.count - 1].wholeArguments = String(bytes: words)
    return true
  }

  private mutating func add(_ value: String, as key: String) {
    let isJSON = (try? JSON(parsing: Array(value.utf8), isStrict: true)) != nil
    members.append(JSONString.quoted(key) + ":" + (isJSON ? value : JSONString.quoted(value)))
  }
}

/// `<parameter=port>` or `<｜DSML｜parameter name="port">`.
private struct Tag {
  /// As it was written, with any prefix.
  private let fullName: [UInt8]
  let isCloser: Bool
  /// What it names.
  let value: String?
  let end: Int

  var name: String { String(bytes: fullName[fullName.droppingLast { $0.isLetter || $0 == "_" }.endIndex...]) }

  init?(at start: Int, in text: Bytes) {
    let last = text.find(UInt8(ascii: ">"), from: start)
    guard last < text.count else { return nil }
    isCloser = text.has("/", at: start + 1)
    let inside = text[(start + (isCloser ? 2 : 1))..<last]
    fullName = Array(inside.prefix { !$0.isAny(of: " =") })
    let rest = inside.drop { $0 != "=" }.dropFirst().drop { $0.isAny(of: "\"'") }
    value = rest.isEmpty ? nil : String(bytes: rest.prefix { !$0.isAny(of: "\"'") })
    end = last + 1
  }

  /// What stands before its closer, less the line end on each side, and the index after that closer.
  func content(in text: Bytes) -> (String, Int)? {
    let closer = Array("</".utf8) + fullName + ">".utf8
    guard let stop = text.index(of: closer, from: end) else { return nil }
    let start = text.has("\n", at: end) ? end + 1 : end
    let content = text[start..<max(start, text.has("\n", at: stop - 1) ? stop - 1 : stop)]
    return (String(bytes: content), stop + closer.count)
  }
}

extension Bytes {
  func has(_ wanted: [UInt8], at index: Int) -> Bool { self[index] == wanted[0] && part(index...).starts(with: wanted) }

  /// Where these bytes first stand from `start`.
  func index(of wanted: [UInt8], from start: Int) -> Int? {
    var index = find(wanted[0], from: start)
    while index < count, !has(wanted, at: index) { index = find(wanted[0], from: index + 1) }
    return index < count ? index : nil
  }
}
