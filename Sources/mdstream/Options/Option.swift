/// One row of the table of options, from which parsing and help both come.
struct Option: Sendable {
  /// Returns false if the value is not one that the option takes.
  typealias Apply = @Sendable (inout Settings, String) -> Bool

  let name: String
  var shortName: String?
  /// What the value is called in help. Nil for a flag.
  var value: String?
  var choices: [String] = []
  /// What it takes besides its choices.
  var otherValues: String?
  /// Whether all the arguments after it are its own.
  var takesRest = false
  let help: String
  let apply: Apply

  var expectation: String {
    let all = choices + (otherValues.map { [$0] } ?? [])
    return all.count < 2 ? all.joined() : all.dropLast().joined(separator: ", ") + " or " + all[all.count - 1]
  }

  static func flag(
    _ name: String, short: String? = nil, _ help: String, set: @escaping @Sendable (inout Settings) -> Void
  ) -> Option {
    Option(name: name, shortName: short, help: help) { settings, _ in
      set(&settings)
      return true
    }
  }

  static func choice<Value: Sendable>(
    _ name: String, _ value: String, _ choices: [(String, Value)], _ key: WritableKeyPath<Settings, Value> & Sendable,
    _ help: String
  ) -> Option {
    Option(name: name, value: value, choices: choices.map(\.0), help: help) { settings, text in
      guard let choice = choices.first(where: { $0.0 == text }) else { return false }
      settings[keyPath: key] = choice.1
      return true
    }
  }

  static func number(_ name: String, upTo limit: Int, _ key: WritableKeyPath<Settings, Int?> & Sendable, _ help: String)
    -> Option
  {
    Option(name: name, value: "N", otherValues: "a whole number from 1 to \(limit)", help: help) { settings, text in
      settings[keyPath: key] = Int(text)
      return Int(text).map((1...limit).contains) ?? false
    }
  }

  static func path(_ name: String, _ key: WritableKeyPath<Settings, String?> & Sendable, _ help: String) -> Option {
    Option(name: name, value: "FILE", otherValues: "a file name", help: help) { settings, text in
      settings[keyPath: key] = text
      return !text.isEmpty
    }
  }
}
