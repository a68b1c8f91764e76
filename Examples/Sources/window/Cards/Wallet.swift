import MDChat

/// Stands in for a host's own service. It gets the card's fields, which no model sees.
enum Wallet {
  static func pay(_ submission: Card.Submission) async -> Card.Action.State {
    try? await Task.sleep(for: .milliseconds(500))
    guard let pin = submission.values["pin"], pin.count == 4 else { return .failed("The PIN has four digits.") }
    return .done
  }
}
