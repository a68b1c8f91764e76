import MDJSON

/// Makes a call of each new version of a plan, for a format in which a plan is no call.
///
/// The call is over at once. A plan stays open for the whole turn, and must not hold back what follows.
struct PlanUpdates: Sendable {
  private var last: String?
  private var count = 0

  /// - Parameter plan: A list of items, or markdown.
  mutating func read(_ plan: JSON, into events: inout EventList) {
    let arguments = String(jsonObject: [(plan.isArray ? "todos" : "plan", plan)])
    guard plan.exists, arguments != last else { return }
    last = arguments
    count += 1
    let id = "plan-\(count)"
    events.endMessagesOutsideFence()
    events.addStep(id: id, name: "plan", arguments: arguments)
    events.add(.toolResult(id: id, output: "", isError: false))
  }
}
