import MDChat

/// What a reader has entered on a card. An input that they have not touched has the value of the card's latest version.
public struct CardForm: Hashable, Sendable {
  private(set) var entered: [Card.Input.ID: String] = [:]

  /// Nothing is entered yet.
  public init() {}

  /// The value of an input, as a server is told it. Empty if it has none.
  public subscript(text input: Card.Input) -> String {
    get { entered[input.id] ?? input.value ?? "" }
    set { entered[input.id] = newValue }
  }

  /// Whether a toggle is on.
  public subscript(isOn input: Card.Input) -> Bool {
    get { self[text: input] == "true" }
    set { self[text: input] = String(newValue) }
  }

  /// Whether a choice is made. Making one drops the others, unless the input allows several.
  public subscript(choice: Card.Choice, of input: Card.Input) -> Bool {
    get {
      let value = self[text: input]
      guard case .choice(_, allowsSeveral: true) = input.kind else { return value == choice.value }
      // A choice's own value may hold commas.
      return ",\(value),".contains(",\(choice.value),")
    }
    set {
      guard case .choice(let choices, let allowsSeveral) = input.kind else { return }
      let keepsOthers = allowsSeveral || !newValue
      let chosen = choices.filter { $0 == choice ? newValue : keepsOthers && self[$0, of: input] }
      self[text: input] = chosen.map(\.value).joined(separator: ",")
    }
  }

  /// The year, month and day of a date, the hour and minute of a time, or the stars of a rating. Nil until it has them.
  public subscript(numbers input: Card.Input) -> [Int]? {
    get {
      let (widths, separator) = input.kind.notation
      let fields = self[text: input].split(separator: separator).prefix(widths.count)
      let numbers = fields.compactMap { UInt16($0) }.map(Int.init)
      return numbers.count == widths.count ? numbers : nil
    }
    set {
      let (widths, separator) = input.kind.notation
      let fields = zip(newValue ?? [], widths).map { number, width in
        String(repeating: "0", count: max(0, width - String(number).count)) + String(number)
      }
      self[text: input] = fields.joined(separator: String(separator))
    }
  }

  /// What taking an action submits. Only one for the host gets passwords. Nil if the action cannot be taken.
  public func submission(of action: Card.Action, on card: Card) -> Card.Submission? {
    guard card.canTake(action.id) else { return nil }
    var values = entered
    for input in card.inputs where input.kind == .password && action.mode != .hostAction { values[input.id] = nil }
    return card.submission(of: action.id, values: values)
  }
}

extension Card.Input.Kind {
  /// The least number of digits in each field of a value, and what stands between two.
  fileprivate var notation: (widths: [Int], separator: Character) {
    switch self {
    case .date: ([4, 2, 2], "-")
    case .time: ([2, 2], ":")
    default: ([1], " ")
    }
  }
}
