import MDBytes

/// The way to a value, as RFC 6901 writes it: `/choices/0/text`. A step `*` stands for each element of an array.
package struct JSONPointer: Sendable {
  /// A value that a pointer leads to.
  package struct Match {
    /// It is missing if the pointer leads nowhere.
    package var value: JSON
    /// The value from which each step was taken.
    package var holders: [JSON] = []
    /// What the last `*` stood for.
    package var element: JSON?
  }

  private static let wildcard = Array("*".utf8)

  package let text: String
  private let steps: [[UInt8]]

  package init?(_ text: String) {
    guard text.isEmpty || text.utf8.starts(with: "/".utf8) else { return nil }
    self.text = text
    steps = Array(text.utf8).split(omittingEmptySubsequences: false) { $0 == "/" }.dropFirst().map { step in
      step.indices.compactMap { index in
        if step.has("~1", at: index) { return UInt8(ascii: "/") }
        return step.has("~0", at: index - 1) || step.has("~1", at: index - 1) ? nil : step[index]
      }
    }
  }

  package var hasWildcard: Bool { steps.contains(Self.wildcard) }

  /// A key as a step.
  package static func escaped(_ key: String) -> String {
    String(bytes: key.utf8.flatMap { $0 == "~" ? Array("~0".utf8) : $0 == "/" ? Array("~1".utf8) : [$0] })
  }

  /// One for each element that a `*` stands for, or just one.
  package func matches(in json: JSON) -> [Match] {
    steps.reduce([Match(value: json)]) { matches, step in
      matches.flatMap { match -> [Match] in
        let holders = match.holders + [match.value]
        guard match.value.isArray, step == Self.wildcard else {
          return [Match(value: match.value[step: step], holders: holders, element: match.element)]
        }
        return match.value.elements.map { Match(value: $0, holders: holders, element: $0) }
      }
    }
  }

  /// Its value where each `*` that it shares with another pointer stands for the same element as in a match of that.
  package func value(beside match: Match, of other: JSONPointer) -> JSON {
    let sharedCount = Array(zip(steps, other.steps).prefix { $0 == $1 }).count
    let start = (match.holders + [match.value])[sharedCount]
    return steps[sharedCount...].reduce(start) { $0[step: $1] }
  }
}
