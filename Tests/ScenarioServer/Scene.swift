import Foundation

/// A turn of a longer conversation, for the chat window. Some go differently each time that they are asked for.
enum Scene: String {
  case help, moody, broken, busy, long, person, pay, discount, receipt, survey, tools, wide

  /// - Parameter count: How often it has been asked for, with this time.
  func response(count: Int, after lastID: Int?) -> Response {
    let isOdd = !count.isMultiple(of: 2)
    switch self {
    case .moody where !isOdd:
      return .json(#"{"error":{"message":"the kettle is cold"}}"#, status: "500 Internal Server Error")
    case .broken where isOdd: return .json("", status: "500 Internal Server Error")
    case .busy where isOdd: return .json("", status: "503 Service Unavailable")
    case .moody, .broken, .busy: return Self.saying("This is the answer to request \(count).")
    case .help: return Self.saying(Self.helpAnswer)
    case .wide: return Self.saying(Self.wideAnswer)
    case .long:
      let lines = (1...80).map { Events.chunk(["content": "- cup \($0)\n"]) } + Events.end
      let events = lines.enumerated().map { "id: \($0)\n\($1)" }
      return Response(pieces: Array(events.dropFirst(lastID.map { $0 + 1 } ?? 0)), pause: 0.03)
    case .person:
      let joining = [["type": "handoff-start"], ["type": "handoff-agent-joined", "agentName": "Tea desk"]]
      return Self.turn(Events.text("I will fetch someone.") + joining + Events.text("Hello, I am reading along."))
    case .pay: return Self.turn(Events.text("Here is your order.") + Self.card("order", Self.order(total: "12.00")))
    case .discount: return Self.turn(Self.card("order", Self.order(total: "9.00")) + Events.text("It is cheaper now."))
    case .receipt: return Self.turn(Self.card("order", Self.paidOrder) + Events.text("It is on its way."))
    case .survey: return Self.turn(Self.card("survey-\(count)", Self.surveyElements))
    case .tools:
      return Response(pieces: Events.turn(Self.calls + Events.text("There is sencha in stock.")), pause: 0.15)
    }
  }

  private static func saying(_ text: String) -> Response { Response(pieces: Events.deltas(of: text) + Events.end) }

  private static func turn(_ parts: [[String: Any]]) -> Response { Response(pieces: Events.turn(parts)) }

  private static func card(_ id: String, _ elements: String) -> [[String: Any]] {
    [["type": "card-update", "id": id, "body": #"{"elements":[\#(elements)]}"#], ["type": "card-end", "id": id]]
  }

  private static var calls: [[String: Any]] {
    [
      ["type": "tool-input-available", "toolCallId": "a", "toolName": "find_stock", "input": ["query": "sencha"]],
      ["type": "tool-output-available", "toolCallId": "a", "output": ["tins": 14, "shelf": "B2"]],
      ["type": "tool-input-available", "toolCallId": "b", "toolName": "get_price", "input": ["query": "sencha"]],
      ["type": "tool-output-error", "toolCallId": "b", "errorText": "the price list is locked"],
    ]
  }
}
