import Dispatch

enum Parallel {
  /// Written only on one serial queue.
  private final class Results<Output>: @unchecked Sendable {
    var values: [Int: Output] = [:]
  }

  static func map<Input: Sendable, Output: Sendable>(_ inputs: [Input], _ transform: @Sendable (Input) -> Output)
    -> [Output]
  {
    let results = Results<Output>()
    let queue = DispatchQueue(label: "results")
    DispatchQueue.concurrentPerform(iterations: inputs.count) { index in
      let output = transform(inputs[index])
      queue.sync { results.values[index] = output }
    }
    return inputs.indices.compactMap { results.values[$0] }
  }
}
