import Dispatch

enum Parallel {
  /// Written only on one serial queue.
  private final class Results<Output>: @unchecked Sendable {
    var values: [Int: Output] = [:]
  }

  /// `progress` is called after each element, never twice at once.
  static func map<Input: Sendable, Output: Sendable>(
    _ inputs: [Input], _ transform: @Sendable (Input) -> Output, progress: @Sendable (Int) -> Void
  ) -> [Output] {
    let results = Results<Output>()
    let queue = DispatchQueue(label: "results")
    DispatchQueue.concurrentPerform(iterations: inputs.count) { index in
      let output = transform(inputs[index])
      queue.sync {
        results.values[index] = output
        progress(results.values.count)
      }
    }
    return inputs.indices.compactMap { results.values[$0] }
  }
}
