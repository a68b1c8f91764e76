import Foundation

/// Sixty older messages, in pages of twenty.
enum History {
  private static let count = 60
  private static let pageSize = 20

  static func page(before id: String?) -> Response {
    let end = id.flatMap { id in (0..<count).first { id == "old-\($0)" } } ?? count
    let items = (max(0, end - pageSize)..<end).map { number in
      let role = number.isMultiple(of: 2) ? "user" : "assistant"
      let text =
        role == "user" ? "How was harvest \(number / 2 + 1)?" : "Harvest \(number / 2 + 1) was **mild** and sweet."
      return #"{"id":"old-\#(number)","role":"\#(role)","content":"\#(text)","time":\#(1_700_000_000 + number * 600)}"#
    }
    // It takes long enough for the reader to see it load.
    return Response(type: "application/json", pieces: ["[", items.joined(separator: ","), "]"], pause: 0.25)
  }
}
