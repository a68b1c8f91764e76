import Foundation
import MDChat
import MDCheck
import MDLibrary
import MDRender
import TestSupport

/// What a front tells its user of one input: plain text at 80 columns with reasoning, a status and the notices.
struct Told: Equatable {
  var text: String
  var status: Int32
  var notices: [String]

  private static let flags = ["--to", "plain", "--width", "80", "--reasoning", "show"]

  init(text: String, status: Int32, notices: [String]) {
    self.text = text
    self.status = status
    self.notices = notices
  }

  private init(text: String, outcome: Reply.Outcome) {
    self.init(text: text, status: outcome.status.rawValue, notices: outcome.notices.map(\.description))
  }

  private init(_ result: Command.Result) {
    let notices = result.errors.split(separator: "\n").map { String($0.dropFirst("mdstream: ".count)) }
    self.init(text: result.output, status: result.status, notices: notices)
  }

  static func byLibrary(_ bytes: [UInt8], isStopped: Bool = false) -> Told {
    let stream = makeStream()
    defer { freeStream(stream) }
    for (name, value) in [("to", "plain"), ("width", "80"), ("reasoning", "show")] { _ = set(stream, name, value) }
    _ = feed(stream, bytes, bytes.count)
    let status = isStopped ? cancel(stream) : finish(stream)
    let notices = String(cString: message(stream)).split(separator: "\n").map(String.init)
    return Told(text: String(cString: take(stream, nil)), status: status, notices: notices)
  }

  static func byLiveReply(_ bytes: [UInt8], isStopped: Bool = false) async -> Told {
    var options = LiveReply.Options()
    options.pace = .off
    let live = LiveReply(options: options)
    let (pieces, continuation) = AsyncStream<[UInt8]?>.makeStream()
    continuation.yield(bytes)
    continuation.yield(nil)
    continuation.finish()
    // The second piece is asked for once the first has been read.
    let body = pieces.compactMap { piece -> [UInt8]? in
      if piece == nil, isStopped { await live.cancel() }
      return piece
    }
    var renderer = TextStreamRenderer(options: TextOptions(width: 80))
    let text = renderer.render(await live.receive(bytes: body).snapshot(showsReasoning: true))
    return Told(text: text, outcome: await live.outcome)
  }

  /// It renders nothing of an input that it cannot read whole, so `text` stands in then.
  static func byCheck(_ bytes: [UInt8], orUnread text: String) -> Told? {
    var checker = Checker()
    checker.verifiesPromises = false
    let report = checker.check(Sample(bytes: bytes))
    return report.outcome.map { Told(text: report.problem == nil ? report.rendering.text : text, outcome: $0) }
  }

  static func byCommand(_ bytes: [UInt8]) throws -> Told {
    Told(try Command([Project.program("mdstream")] + flags).run(input: bytes))
  }

  /// Presses Ctrl-C once it has read the bytes.
  static func byInterruptedCommand(_ bytes: [UInt8]) throws -> Told {
    let folder = try TemporaryFolder()
    let input = Pipe()
    // Test threads block signals, and a child would inherit that.
    let process = Command(["--default-signal", Project.program("mdstream")] + flags).makeProcess()
    process.standardInput = FileHandle(fileDescriptor: input.fileHandleForReading.fileDescriptor)
    process.standardOutput = FileHandle(forWritingAtPath: try folder.write([], to: "out"))
    process.standardError = FileHandle(forWritingAtPath: try folder.write([], to: "err"))
    try input.fileHandleForWriting.write(contentsOf: bytes)
    try process.run()
    var unread = pollfd(fd: input.fileHandleForReading.fileDescriptor, events: Int16(POLLIN), revents: 0)
    while process.isRunning, poll(&unread, 1, 0) > 0 { Thread.sleep(forTimeInterval: 0.005) }
    kill(process.processIdentifier, SIGINT)
    withExtendedLifetime(input) { process.waitUntilExit() }
    return try Told(.init(output: folder.read("out"), errors: folder.read("err"), status: process.terminationStatus))
  }
}
