import Foundation

/// Makes server-sent events, in OpenAI's form and in Vercel's.
enum Events {
  static let end = [chunk([:], finish: "stop"), "data: [DONE]\n\n"]

  static func deltas(of text: String) -> [String] {
    stride(from: 0, to: text.count, by: 6).map { chunk(["content": String(text.dropFirst($0).prefix(6))]) }
  }

  static func chunk(_ delta: [String: String], finish: String? = nil) -> String {
    event(["choices": [["index": 0, "delta": delta, "finish_reason": finish ?? NSNull()] as [String: Any]]])
  }

  static func text(_ text: String) -> [[String: Any]] {
    [
      ["type": "text-start", "id": text], ["type": "text-delta", "id": text, "delta": text],
      ["type": "text-end", "id": text],
    ]
  }

  static func turn(_ parts: [[String: Any]]) -> [String] {
    (parts + [["type": "finish"]]).map(event) + ["data: [DONE]\n\n"]
  }

  static func event(_ object: [String: Any]) -> String {
    "data: \(String(decoding: (try? JSONSerialization.data(withJSONObject: object, options: .sortedKeys)) ?? Data(), as: UTF8.self))\n\n"
  }
}
