import MDBytes
import MDJSON

/// Finds the message in the many shapes of an error. A body does not hold its HTTP status.
enum ErrorBody {
  /// How much of a gateway's error page is read.
  static let pageLimit = 4096
  private static let summaryLimit = 200

  private static let keys: Set<String> = [
    "error", "errors", "detail", "message", "type", "code", "status", "statusCode", "status_code", "param", "id",
    "request_id", "requestId", "object", "user_id", "success", "result", "messages", "error_type", "signin_url",
  ]

  /// Whether `json` is an error and nothing else.
  static func isError(_ json: JSON) -> Bool {
    if json["error"]["message"].isString || (json["type"].string == "error" && message(in: json) != nil) { return true }
    guard message(in: json) != nil, json.members.allSatisfy({ keys.contains($0.key) }) else { return false }
    // `{"status": "ok", "message": "Saved"}` is a model's answer.
    return json["error"].exists || json["errors"][0].exists || json["detail"].exists
      || json["object"].string == "error" || (json["code"].int ?? json["statusCode"].int ?? 0) >= 400
      || json.members.allSatisfy { ["message", "id", "request_id"].contains($0.key) }
  }

  static func message(in json: JSON) -> String? {
    let places = [
      json["error"]["message"], json["error"], json["detail"], json["detail"]["message"], json["detail"][0]["msg"],
      json["errors"][0]["message"], json["message"],
    ]
    return places.lazy.compactMap(\.string).first { !$0.isEmpty }
      ?? (json["error"].isObject ? json["error"].source : nil)
  }

  /// The data of an event named `error` is the message, if it holds none.
  static func message(inEvent data: [UInt8]) -> String? {
    guard let json = try? JSON(parsing: data) else { return data.isEmpty ? nil : String(bytes: data) }
    return message(in: json) ?? json.text
  }

  /// The first words of a page, without its tags.
  static func summary(ofPage page: [UInt8]) -> String? {
    var isInTag = false
    let text = page.map { byte -> UInt8 in
      defer { isInTag = byte == "<" || (isInTag && byte != ">") }
      return isInTag || byte == "<" ? .space : byte
    }
    let words = Array(text.split(whereSeparator: \.isWhitespace).joined(separator: [.space]))
    return words.isEmpty ? nil : String(bytes: words.prefix(summaryLimit).wholeCharacters)
  }
}
