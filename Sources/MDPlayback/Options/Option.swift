import MDBytes

/// An option that does not exist, a value that it does not take, or a form that cannot honour it.
package struct OptionError: Error {
  package let message: String

  package init(_ message: String) {
    self.message = message
  }
}

/// What an option takes.
package enum OptionKind: Equatable, Sendable {
  /// A host passes `on` or `off`, and the command line has `--NAME` and `--no-NAME`.
  case toggle(isOnByDefault: Bool)
  /// It takes a value, which help calls by this word.
  case value(String)
  /// Only the command has these: one that takes nothing, and one that takes all the arguments after it.
  case action
  case rest(String)
}

/// One row of a table of options, from which parsing, help and the docs all come.
package struct Option<Target>: Sendable {
  package let name: String
  package let kind: OptionKind
  package var choices: [String]
  /// What it takes besides its choices.
  package var otherValues: String?
  package var help: String
  /// The forms that one of its values needs, or with nil any of them.
  package var needs: [(value: String?, forms: [FormName])] = []
  /// Returns false if the value is not one that the option takes.
  package var set: @Sendable (inout Target, String) -> Bool
  /// Says what is wrong with a refused value, where there is more to say than what the option takes.
  package var explain: (@Sendable (String) -> String?)?

  package init(
    _ name: String, _ kind: OptionKind, choices: [String] = [], or otherValues: String? = nil, help: String,
    set: @escaping @Sendable (inout Target, String) -> Bool
  ) {
    self.name = name
    self.kind = kind
    self.choices = choices
    self.otherValues = otherValues
    self.help = help
    self.set = set
  }

  package var expectation: String { (choices + (otherValues.map { [$0] } ?? [])).joinedByOr }

  /// - Parameter spelling: Its name as the user wrote it.
  package func apply(_ value: String, to target: inout Target, spelled spelling: String) throws(OptionError) {
    guard !set(&target, value) else { return }
    throw OptionError(explain?(value) ?? "\(spelling) takes \(expectation), not '\(value)'")
  }

  package static func toggle(
    _ name: String, isOnByDefault: Bool = false, _ help: String, set: @escaping @Sendable (inout Target, Bool) -> Void
  ) -> Option {
    Option(name, .toggle(isOnByDefault: isOnByDefault), choices: ["on", "off"], help: help) { target, text in
      guard text == "on" || text == "off" else { return false }
      set(&target, text == "on")
      return true
    }
  }

  package static func choice<Value: Sendable>(
    _ name: String, _ word: String, _ choices: [(String, Value)], _ help: String,
    set: @escaping @Sendable (inout Target, Value) -> Void
  ) -> Option {
    Option(name, .value(word), choices: choices.map { $0.0 }, help: help) { target, text in
      guard let choice = choices.first(where: { $0.0 == text }) else { return false }
      set(&target, choice.1)
      return true
    }
  }

  package static func number(
    _ name: String, upTo limit: Int, _ help: String, set: @escaping @Sendable (inout Target, Int) -> Void
  ) -> Option {
    Option(name, .value("N"), or: "a whole number from 1 to \(limit)", help: help) { target, text in
      guard let number = Int(text), (1...limit).contains(number) else { return false }
      set(&target, number)
      return true
    }
  }

  package static func list(
    _ name: String, _ word: String, _ help: String, set: @escaping @Sendable (inout Target, Set<String>) -> Void
  ) -> Option {
    Option(name, .value(word), or: "a list with spaces or commas between", help: help) { target, text in
      set(&target, Set(text.lowercased().utf8.split { $0.isWhitespace || $0 == "," }.map { String(bytes: $0) }))
      return true
    }
  }
}

extension [String] {
  var joinedByOr: String { count < 2 ? joined() : dropLast().joined(separator: ", ") + " or " + self[count - 1] }
}
