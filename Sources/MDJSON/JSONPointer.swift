import MDBytes

/// The way to a value, as RFC 6901 writes it: `/choices/0/text`.
package struct JSONPointer: Sendable {
  let steps: [[UInt8]]

  /// The pointers to the values that hold this one, innermost first.
  package var ancestors: [JSONPointer] { steps.indices.reversed().map { JSONPointer(steps: Array(steps[..<$0])) } }

  private init(steps: [[UInt8]]) {
    self.steps = steps
  }

  package init?(_ text: String) {
    guard text.isEmpty || text.utf8.starts(with: "/".utf8) else { return nil }
    steps = Array(text.utf8).split(omittingEmptySubsequences: false) { $0 == "/" }.dropFirst().map { step in
      step.indices.compactMap { index in
        if step.has("~1", at: index) { return UInt8(ascii: "/") }
        return step.has("~0", at: index - 1) || step.has("~1", at: index - 1) ? nil : step[index]
      }
    }
  }
}
