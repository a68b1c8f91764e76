/// An option that does not exist, or a value that it does not take.
struct OptionError: Error {
  let message: String
}

/// An option as a host passes it, with the name and the values of the command's flag.
struct Option {
  let name: String
  let value: String

  var unknownName: OptionError { OptionError(message: "there is no option '\(name)'") }

  var words: Set<String> { Set(value.utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)) }) }

  func refusal(expecting expectation: String) -> OptionError {
    OptionError(message: "'\(name)' takes \(expectation), not '\(value)'")
  }

  func choice<Value>(of choices: [(String, Value)]) throws(OptionError) -> Value {
    if let choice = choices.first(where: { $0.0 == value }) { return choice.1 }
    throw refusal(expecting: "one of " + choices.map { $0.0 }.joined(separator: ", "))
  }

  func isOn() throws(OptionError) -> Bool {
    try choice(of: [("on", true), ("off", false)])
  }
}
