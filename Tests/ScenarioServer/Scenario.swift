import Foundation

enum Scenario: String {
  case happy, slow, error, refused, dropped, card, handoff, reconnect, tour, endless, flaky, diagram

  private static let answer = """
    ## Tea

    Steep it for **four minutes** at $90^\\circ$.

    - warm the pot
    - add the leaves

    ```sh
    timer 4m
    ```

    Then pour.

    """

  private static let tourAnswer = """
    ## Two teas

    Green tea wants **cooler water**, about $80^\\circ$, and [less time](https://tea.example/green).

    | Tea | Water | Minutes |
    |---|---|--:|
    | Green | 80 °C | 2 |
    | Black | *just boiled* | 4 |

    1. Warm the pot.
    2. Add the leaves:
       - `2 g` for each cup

    ```python
    def minutes(tea):
        return 2 if tea == "green" else 4  # roughly
    ```

    > [!TIP]
    > Say `card`, `diagram`, `handoff`, `error`, `flaky` or `endless` to see those.

    """

  private static let diagramAnswer = """
    The steps:

    ```mermaid
    flowchart LR
      A([Boil]) --> B{Green?}
      B -- yes --> C[Let it cool]
      B -- no --> D[Steep]
      C -.-> D
    ```

    """

  var pause: TimeInterval { [.tour, .endless, .flaky].contains(self) ? 0.02 : self == .slow ? 0.004 : 0.001 }

  func events(after lastID: Int?) -> [String] {
    let end = Events.end
    let text = Events.deltas(of: Self.answer)
    switch self {
    case .happy: return text + end
    case .diagram: return Events.deltas(of: Self.diagramAnswer) + end
    case .slow: return Events.deltas(of: (1...60).map { "- line \($0) of a **long** list\n" }.joined()) + end
    case .error: return text.prefix(5) + [Events.event(["error": ["message": "the model fell over"]])]
    case .refused: return [#"{"error":{"message":"the key is not valid"}}"#]
    case .dropped: return text.prefix(5) + [String(text[5].prefix(30))]
    case .card:
      let cards = ["Boiling", "**Ready**"].map { state -> [String: Any] in
        let button = ["type": "action.button", "actionId": "pour", "label": "Pour"]
        return [
          "type": "card-update", "id": "k",
          "body": ["version": 1, "elements": [["type": "text", "text": state], button]],
        ]
      }
      return Events.turn(
        Events.text("Your kettle:") + [cards[0]] + Events.text("It takes a minute.") + [
          cards[1], ["type": "card-end", "id": "k"],
        ])
    case .handoff:
      let joining: [[String: Any]] = [
        ["type": "handoff-start"], ["type": "handoff-agent-joined", "agentName": "Tea desk"],
      ]
      return Events.turn(
        Events.text("One moment.") + joining + Events.text("Try a cooler pot.") + [["type": "handoff-end"]])
    case .tour:
      let thoughts = "They ask about tea. A table will make the two easy to compare.".split(separator: " ")
      return thoughts.map { Events.chunk(["reasoning_content": $0 + " "]) } + Events.deltas(of: Self.tourAnswer) + end
    case .endless: return (1...10_000).map { Events.chunk(["content": "- line \($0) of a **long** list\n"]) } + end
    case .reconnect, .flaky:
      // The first connection drops within an event, and the second repeats two that were seen.
      let all = (text + end).enumerated().map { "retry: \(self == .flaky ? 2000 : 10)\nid: \($0)\n\($1)" }
      return lastID.map { Array(all[max(0, $0 - 1)...]) } ?? all.prefix(7) + [String(all[7].prefix(40))]
    }
  }
}
