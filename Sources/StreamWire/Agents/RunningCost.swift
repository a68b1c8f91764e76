import MDJSON

/// Follows an agent that reports what its whole session has cost so far.
struct RunningCost: Sendable {
  private var session: String?
  private var spent = 0.0

  mutating func read(total: JSON, of session: JSON, into events: inout EventList) {
    guard let total = total.double else { return }
    // A total that falls is that of a new process.
    let goesOn = session.string == self.session && total >= spent
    events.addCost(goesOn ? total - spent : total)
    self.session = session.string
    spent = total
  }
}
