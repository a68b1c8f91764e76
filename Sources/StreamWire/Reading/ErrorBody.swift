import MDBytes
import MDJSON

/// Finds the message in the many shapes of an error. A body does not hold its HTTP status.
enum ErrorBody {
  private static let keys: Set<String> = [
    "error", "errors", "detail", "message", "type", "code", "status", "statusCode", "status_code", "param", "id",
    "request_id", "requestId", "object", "user_id", "success", "result", "messages", "error_type", "signin_url",
  ]

  /// Whether JSON that no framing shows to be a server's is an error. A model's answer may have an `error` member too.
  static func isErrorAlone(_ json: JSON) -> Bool {
    let hasAnswer = json["result"].or(json["data"]).or(json["answer"]).exists || json["success"].bool == true
    let hasOwnMembers = json.members.count { !keys.contains($0.key) } > 3
    return isError(json) && !hasAnswer && !hasOwnMembers
  }

  static func isError(_ json: JSON) -> Bool {
    if json["error"]["message"].isString || (json["type"].string == "error" && message(in: json) != nil) { return true }
    guard message(in: json) != nil, json.members.allSatisfy({ keys.contains($0.key) }) else { return false }
    // `{"status": "ok", "message": "Saved"}` is a model's answer.
    let hasErrorKey = json["error"].exists || json["errors"][0].exists || json["detail"].exists
    let hasErrorCode = (json["code"].int ?? json["statusCode"].int ?? 0) >= 400
    let isMarked = hasErrorKey || hasErrorCode || json["object"].string == "error"
    let holdsOnlyMessage = json.members.allSatisfy { ["message", "id", "request_id"].contains($0.key) }
    return isMarked || holdsOnlyMessage
  }

  static func message(in json: JSON) -> String? {
    // Here `error` is only the kind.
    if let kind = json["error"].string, let message = json["message"].string { return "\(kind): \(message)" }
    let places = [
      json["error"]["message"], json["error"], json["detail"], json["detail"]["message"], json["detail"][0]["msg"],
      json["errors"][0]["message"], json["message"],
    ]
    return places.lazy.compactMap { $0.string }.first { !$0.isEmpty }
      ?? (json["error"].isObject ? json["error"].source : nil)
  }

  /// The data of an event named `error` is the message, if it holds none.
  static func message(inEvent data: [UInt8]) -> String? {
    guard let json = try? JSON(parsing: data) else { return data.isEmpty ? nil : String(bytes: data) }
    return message(in: json) ?? json.text
  }
}
