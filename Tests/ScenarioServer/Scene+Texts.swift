extension Scene {
  static let helpAnswer = """
    Say one of these words:

    - `wide` for formulas, a table, a diagram and code, and `tools` for calls
    - `pay`, then `discount` or `receipt`, for one card across replies, and `survey` for its other inputs
    - `person` for someone who takes over
    - `moody` for an answer that fails every second time, and `broken` or `busy` for one that fails at first
    - `long` for an answer that can be resumed if you close the window

    """

  static let wideAnswer = #"""
    ## How tea cools

    The gap to the room's temperature shrinks by the same share each minute:

    $$T(t) = T_r + (T_0 - T_r) e^{-kt} = T_r + (T_0 - T_r) \sum_{n=0}^{\infty} \frac{(-kt)^n}{n!}$$

    | Tea | Origin | Water | Minutes | Taste | Goes with |
    |---|---|---|--:|---|---|
    | Sencha | Shizuoka | 75 °C | 1 | Grassy, with a sweet finish | Rice crackers |
    | Assam | Brahmaputra | 100 °C | 4 | Malty and strong | Milk and buttered toast |

    ### From leaf to cup

    ```mermaid
    flowchart LR
      A([Pluck]) --> B[Wither] --> C[Roll] --> D[Dry] --> E[Sort] --> F([Steep])
    ```

    ```python
    def temperature(minutes, start=95.0, room=21.0, rate=0.05):  # degrees Celsius
        return room + (start - room) * math.exp(-rate * minutes)
    ```

    """#

  static let paidOrder = """
    {"type": "text", "text": "**Sencha, 100 g**"},
    {"type": "Stepper", "steps": ["Order", "Payment", "Delivery"], "current": 2}
    """

  static let surveyElements = """
    {"type": "text", "text": "**How was your tea?**"},
    {"type": "Input.Date", "id": "day", "label": "Day"},
    {"type": "Input.ChoiceSet", "id": "with", "label": "With", "isMultiSelect": true, "choices": ["Milk", "Lemon"]},
    {"type": "Input.ChoiceSet", "id": "pot", "label": "Pot", "value": "Clay", "choices": ["Clay", "Glass"]},
    {"type": "Input.Toggle", "id": "again", "title": "Order it again"},
    {"type": "Input.Rating", "id": "stars", "label": "Rating"},
    {"type": "action.button", "actionId": "send", "label": "Send"}
    """

  static func order(total: String) -> String {
    """
    {"type": "text", "text": "**Sencha, 100 g**"},
    {"type": "FactSet", "facts": [{"title": "Total", "value": "€\(total)"}]},
    {"type": "Stepper", "steps": ["Order", "Payment", "Delivery"], "current": 1},
    {"type": "Input.Text", "id": "note", "label": "Note", "placeholder": "Optional"},
    {"type": "Input.Text", "id": "pin", "label": "PIN", "style": "password", "placeholder": "Any four digits"},
    {"type": "action.button", "actionId": "pay", "label": "Pay", "mode": "hostAction", "payload": {"euros": \(total)}},
    {"type": "action.button", "actionId": "decline", "label": "Decline"}
    """
  }
}
