import Foundation
import TestSupport

func mdstream(_ arguments: String..., input: String = "", environment: [String: String] = [:]) throws -> Command.Result
{
  try Command([Project.program("mdstream")] + arguments, environment: environment).run(input: Array(input.utf8))
}

/// A shell line in which `mdstream` is the one that was built.
func shell(_ line: String) -> Command {
  Command(["bash", "-c", line], environment: ["PATH": Project.program("") + ":/usr/bin:/bin"])
}

/// The scenario server, for as long as this lives.
final class Server {
  let address: String
  private let process = Command([Project.program("ScenarioServer")]).makeProcess()

  init() throws {
    let output = Pipe()
    process.standardOutput = output
    try process.run()
    address =
      "http://127.0.0.1:" + String(decoding: output.fileHandleForReading.availableData.dropLast(), as: UTF8.self)
  }

  deinit {
    kill(process.processIdentifier, SIGKILL)
  }
}
