extension Card.Action {
  /// How an action stands.
  @nonexhaustive
  public enum State: Hashable, Sendable {
    case ready, loading, done
    /// With words for the reader. It can be taken again.
    case failed(String)
  }
}

extension Card {
  /// What a reader has chosen on a card, and entered there.
  public struct Submission: Hashable, Sendable {
    /// The id of the card.
    public let card: Card.ID
    /// The action, with its mode and its payload.
    public let action: Action
    /// By the id of each input that has one.
    public internal(set) var values: [Input.ID: String]
  }

  /// An action that is not simply ready.
  struct Claim: Hashable, Sendable {
    let state: Action.State
    /// The card's other actions when it was taken. Those that the server adds later are a next step.
    let rivals: Set<Action.ID>

    var isHeld: Bool { state == .loading || state == .done }
  }

  /// Every input on the card, at any depth, in order.
  public var inputs: [Input] { leaves.compactMap { if case .input(let input) = $0 { input } else { nil } } }

  /// Every action on the card, at any depth, in order.
  public var actions: [Action] { leaves.flatMap { if case .actions(let actions) = $0 { actions } else { [Action]() } } }

  /// How an action stands.
  public func state(of action: Action.ID) -> Action.State { claims[action]?.state ?? .ready }

  /// Whether an action is enabled, and neither it nor a rival is loading or done.
  public func canTake(_ action: Action.ID) -> Bool {
    let isBlocked = claims.contains { id, claim in claim.isHeld && (id == action || claim.rivals.contains(action)) }
    return !isBlocked && actions.contains { $0.id == action && $0.isEnabled }
  }

  /// An action with the values of the card's own inputs. One that is not given has the value that it came with.
  public func submission(of action: Action.ID, values: [Input.ID: String] = [:]) -> Submission? {
    guard let action = actions.first(where: { $0.id == action }) else { return nil }
    let entered = inputs.compactMap { input in
      (values[input.id] ?? input.value).map { (input.id, input.wording(of: $0)) }
    }
    // The initialiser that merges keys casts an error, which Embedded Swift cannot.
    var firstValues: [String: String] = [:]
    for (input, value) in entered where firstValues[input] == nil { firstValues[input] = value }
    return Submission(card: id, action: action, values: firstValues)
  }

  /// Only the host knows when its own action is done.
  mutating func take(_ action: Action.ID) -> Bool {
    guard canTake(action) else { return false }
    let isForHost = actions.contains { $0.id == action && $0.mode == .hostAction }
    setState(isForHost ? .loading : .done, of: action)
    return true
  }

  mutating func setState(_ state: Action.State, of action: Action.ID) {
    let held = claims[action].flatMap { $0.isHeld ? $0.rivals : nil }
    let rivals = held ?? Set(actions.map { $0.id }).subtracting([action])
    claims[action] = state == .ready ? nil : Claim(state: state, rivals: rivals)
  }

  /// Its elements, with those that only hold others opened.
  package var leaves: [Element] { elements.flatMap { $0.leaves } }
}

extension Card.Input {
  fileprivate func wording(of value: String) -> String {
    guard kind == .toggle else { return value }
    return value == "true" ? valueOn ?? value : value == "false" ? valueOff ?? value : value
  }
}

extension Card.Element {
  fileprivate var leaves: [Card.Element] {
    switch self {
    case .container(let elements): elements.flatMap { $0.leaves }
    case .columns(let groups), .carousel(let groups): groups.joined().flatMap { $0.leaves }
    default: [self]
    }
  }
}
