struct ExitStatus: Equatable {
  let code: Int32

  static let success = ExitStatus(code: 0)
  static let failure = ExitStatus(code: 1)
  static let badInput = ExitStatus(code: 2)

  /// The status that a shell reports for a process that this signal ended.
  static func signal(_ number: Int32) -> ExitStatus { ExitStatus(code: 128 + number) }

  var isSignal: Bool { code > 128 }
}
