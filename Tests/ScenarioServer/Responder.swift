import Foundation
import MDChat
import MDRender
import StreamWire

struct Responder {
  let connection: FileHandle
  let folder: String?

  func respond() {
    defer { try? connection.close() }
    guard let (head, body) = readRequest() else { return }
    let path = head.split(separator: " ").dropFirst().first?.prefix { $0 != "?" }.split(separator: "/") ?? []
    let request = try? JSONSerialization.jsonObject(with: body) as? [String: Any]
    let name = request?["model"] as? String ?? String(path.last ?? "index.html")
    let said = (request?["messages"] as? [[String: Any]])?.last?["content"] as? String ?? ""
    let lastID = Self.header("last-event-id", in: head).flatMap { Int($0) }
    let before = Self.query("before", in: head)
    if request != nil { Journal.shared.note(body, lastID: lastID) }
    switch path.last {
    case "requests": return send(.json(Journal.shared.text))
    case "history" where path.first == "flaky" && Journal.shared.count("history before \(before ?? "")") == 1:
      return send(.json(#"{"error":{"message":"the archive is asleep"}}"#, status: "500 Internal Server Error"))
    case "history": return send(History.page(before: before))
    case "completions" where name == "thoughtful", "messages":
      return send(Thoughtful(isCut: said == "cut").response(isAnthropic: path.last == "messages"))
    case "desk" where request == nil: return pushDesk()
    case "desk": return send(Desk.shared.hear(said))
    default: break
    }
    if name == "scenarios", let scene = Scene(rawValue: said) {
      return send(scene.response(count: Journal.shared.count(said), after: lastID))
    }
    let chosen = name == "scenarios" ? Scenario(rawValue: said) ?? .tour : Scenario(rawValue: name)
    guard let scenario = chosen else { return send(file: name) }
    let events = scenario.events(after: lastID)
    try? send(head: scenario == .refused ? "401 Unauthorized" : "200 OK", type: "text/event-stream")
    var (decoder, reply, renderer) = (WireDecoder(), Reply(), PatchRenderer())
    for event in events {
      var output = event
      if path.first == "patches" {
        for event in decoder.decode(event.utf8) { reply.apply(event) }
        output = renderer.render(reply.snapshot(showsReasoning: true))
      }
      guard (try? connection.write(contentsOf: Data(output.utf8))) != nil else { return }
      Thread.sleep(forTimeInterval: scenario.pause)
    }
  }

  private func send(_ response: Response) {
    try? send(head: response.status, type: response.type)
    for piece in response.pieces {
      guard (try? connection.write(contentsOf: Data(piece.utf8))) != nil else { return }
      Thread.sleep(forTimeInterval: response.pause)
    }
  }

  private func pushDesk() {
    try? send(head: "200 OK", type: "text/event-stream")
    Desk.shared.attend { (try? connection.write(contentsOf: Data($0.utf8))) != nil }
  }

  private static func query(_ name: String, in head: String) -> String? {
    let address = head.split(separator: " ").dropFirst().first.flatMap { URLComponents(string: String($0)) }
    return address?.queryItems?.first { $0.name == name }?.value
  }

  private static func header(_ name: String, in head: String) -> String? {
    head.components(separatedBy: "\r\n").first { $0.lowercased().hasPrefix(name + ":") }?.dropFirst(name.count + 1)
      .trimmingCharacters(in: .whitespaces)
  }

  private func readRequest() -> (head: String, body: Data)? {
    var data = Data()
    while true {
      if let end = data.range(of: Data("\r\n\r\n".utf8)) {
        let head = String(decoding: data[..<end.lowerBound], as: UTF8.self)
        let length = Self.header("content-length", in: head).flatMap { Int($0) } ?? 0
        if data.count - end.upperBound >= length { return (head, Data(data[end.upperBound...])) }
      }
      var buffer = [UInt8](repeating: 0, count: 4096)
      let count = read(connection.fileDescriptor, &buffer, buffer.count)
      guard count > 0 else { return nil }
      data += buffer[..<count]
    }
  }

  private func send(head status: String, type: String) throws {
    try connection.write(
      contentsOf: Data("HTTP/1.1 \(status)\r\nContent-Type: \(type)\r\nConnection: close\r\n\r\n".utf8))
  }

  /// `name` has no slash, so it cannot leave the folder.
  private func send(file name: String) {
    let content =
      name == "style.css"
      ? Data(HTMLPage.styleSheet.utf8) : folder.flatMap { FileManager.default.contents(atPath: "\($0)/\(name)") }
    let type =
      name.hasSuffix(".js") ? "text/javascript" : name.hasSuffix(".css") ? "text/css" : "text/html; charset=utf-8"
    try? send(head: content == nil ? "404 Not Found" : "200 OK", type: type)
    try? connection.write(contentsOf: content ?? Data())
  }
}
