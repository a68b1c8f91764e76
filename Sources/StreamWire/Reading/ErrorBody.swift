import MDBytes
import MDJSON

/// The evidence that some JSON is a server's error. A body does not hold its HTTP status, and a model's own answer may
/// look much the same, so it takes a message, one mark of an error, and no answer.
package struct ErrorBody {
  private static let messageKeys = ["errormessage", "message", "detail", "errordescription", "msg"]
  private static let statusKeys = ["status", "statuscode", "code", "errorcode", "httpstatus", "httpcode"]
  private static let answerKeys = ["result", "data", "answer"]
  /// What stands beside a bare message and says nothing against it.
  private static let labelKeys = Set(words: "id requestid traceid")
  /// The same beside the words of an `error` or a `detail`.
  private static let companionKeys = labelKeys.union(messageKeys).union(statusKeys).union(
    Set(words: "error errors type errortype param object userid success result data messages signinurl estimatedtime"))

  /// With their keys folded, and without those that are null.
  private let members: [(key: String, value: JSON)]

  package init(_ json: JSON) {
    members = json.members.filter { $0.value.exists }.map { ($0.key.folded, $0.value) }
  }

  /// The data of an event named `error` is the message, if it holds none.
  static func message(inEvent data: [UInt8]) -> String? {
    guard let json = try? JSON(parsing: data) else { return data.isEmpty ? nil : String(bytes: data) }
    return ErrorBody(json).message ?? json.text
  }

  package var isError: Bool { message != nil && isMarked && !hasAnswer }

  package var message: String? {
    let own = Self.messageKeys.lazy.compactMap { words(in: self[$0]) }.first
    // Beside a message, `error` is only the kind.
    if let kind = self["error"].string, !kind.isEmpty { return own.map { "\(kind): \($0)" } ?? kind }
    let title = hasErrorStatus ? self["title"].string : nil
    let source = self["error"].members.isEmpty ? nil : self["error"].source
    return words(in: wrapped) ?? own ?? title ?? source
  }

  private subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .missing }

  private var wrapped: JSON { self["error"].or(self["errors"][0]) }

  private var hasAnswer: Bool {
    Self.answerKeys.contains { !["null", "[]", "{}"].contains(self[$0].source) } || self["success"].bool == true
  }

  private var hasErrorStatus: Bool {
    Self.statusKeys.contains { (400..<600).contains(self[$0].text.flatMap { Int($0) } ?? 0) }
  }

  private var isMarked: Bool {
    let hasWrapper = self["error"].isObject && words(in: wrapped) != nil
    let isNamedError = ["type", "object", "event"].contains { self[$0].string?.folded == "error" }
    let hasCodeAndRequest = self["code"].isString && !self["code"].range.isEmpty && self["requestid"].exists
    return hasErrorStatus || hasWrapper || isNamedError || hasCodeAndRequest || standsAlone
  }

  /// `{"status": "ok", "message": "Saved"}` is a model's answer.
  private var standsAlone: Bool {
    let kind = (self["type"].string ?? self["status"].string ?? "").folded
    let isFaultKind = ["error", "exception", "failed"].contains { kind.hasSuffix($0) } || self["success"].bool == false
    let namesFault = isFaultKind || wrapped.or(self["detail"]).or(self["errormessage"]).exists
    return members.allSatisfy { key, _ in
      namesFault ? Self.companionKeys.contains(key) : key == "message" || Self.labelKeys.contains(key)
    }
  }

  /// A string, or the message within an object or a list's first element.
  private func words(in value: JSON) -> String? {
    // A list of plain strings is more often a model's.
    let holder = value[0].isObject || hasErrorStatus ? value[0].or(value) : value
    let text = holder.isObject ? ErrorBody(holder).message : holder.string
    return text?.isEmpty == false ? text : nil
  }
}
