// iOS cannot start a program.
#if os(macOS) || os(Linux)
  import Foundation

  /// Runs a program with files for its input and output, so that no pipe can fill up.
  public struct Command {
    public struct Result: Equatable, Sendable {
      public let output: String
      public let errors: String
      public let status: Int32

      public init(output: String, errors: String, status: Int32) {
        self.output = output
        self.errors = errors
        self.status = status
      }
    }

    private let arguments: [String]
    private let environment: [String: String]

    public init(_ arguments: [String], environment: [String: String] = [:]) {
      self.arguments = arguments
      self.environment = environment
    }

    public func run(input: [UInt8] = []) throws -> Result {
      let folder = try TemporaryFolder()
      defer { withExtendedLifetime(folder) {} }
      let process = makeProcess()
      process.standardInput = FileHandle(forReadingAtPath: try folder.write(input, to: "in"))
      process.standardOutput = FileHandle(forWritingAtPath: try folder.write([], to: "out"))
      process.standardError = FileHandle(forWritingAtPath: try folder.write([], to: "err"))
      try process.run()
      process.waitUntilExit()
      return try Result(output: folder.read("out"), errors: folder.read("err"), status: process.terminationStatus)
    }

    /// The process, with an environment that the user's own settings do not reach.
    public func makeProcess() -> Process {
      let process = Process()
      process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
      process.arguments = arguments
      let inherited = ProcessInfo.processInfo.environment.filter { ["PATH", "LD_LIBRARY_PATH"].contains($0.key) }
      process.environment = inherited.merging(["TERM": "xterm-256color", "LC_ALL": "C.UTF-8"]) { $1 }
        .merging(environment) { $1 }
      return process
    }
  }
#endif
