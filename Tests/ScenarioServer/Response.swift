import Foundation

struct Response {
  var status = "200 OK"
  var type = "text/event-stream"
  let pieces: [String]
  var pause: TimeInterval = 0.002

  static func json(_ text: String, status: String = "200 OK") -> Response {
    Response(status: status, type: "application/json", pieces: [text])
  }
}
