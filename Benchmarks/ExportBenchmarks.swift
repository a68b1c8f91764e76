import Foundation
import TestSupport

/// Listing and reading a large export of conversations.
struct ExportBenchmarks {
  private static let size = 700_000_000

  let workload: Workload

  func run() throws {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let path = try writeExport(in: folder)
    let mdstream = "'\(Project.program("mdstream"))'"
    let (list, jq) = (try cost(of: "\(mdstream) --list '\(path)'"), try cost(of: "jq length '\(path)'"))
    row(
      "`--list` on an export of 700 MB", "\(list.seconds.rounded) s", "`jq length`: \(jq.seconds.rounded) s",
      (list.seconds / jq.seconds).rounded)
    let all = try cost(of: "\(mdstream) '\(path)'")
    row(
      "Peak memory, showing all of it", "\(all.megabytes.rounded) MB", "`jq length`: \(jq.megabytes.rounded) MB",
      (all.megabytes / jq.megabytes).rounded)
  }

  /// Conversations of ten turns, on one line, as ChatGPT writes them.
  private func writeExport(in folder: TemporaryFolder) throws -> String {
    let answer = String(decoding: try JSONEncoder().encode(workload.text(size: 3000)), as: UTF8.self)
    let nodes = (0..<20).map { index in
      let (role, text) = index.isMultiple(of: 2) ? ("user", #""And what comes next?""#) : ("assistant", answer)
      let message =
        #"{"id":"n\#(index)","author":{"role":"\#(role)","name":null,"metadata":{}},"create_time":1772442000.5,"#
        + #""content":{"content_type":"text","parts":[\#(text)]},"status":"finished_successfully","metadata":{},"recipient":"all"}"#
      return
        #""n\#(index)":{"id":"n\#(index)","message":\#(message),"parent":"n\#(index - 1)","children":["n\#(index + 1)"]}"#
    }
    let conversation =
      #"{"title":"Tea","create_time":1772442000.5,"mapping":{\#(nodes.joined(separator: ","))},"current_node":"n19"}"#
    let path = try folder.write(("[" + conversation).utf8, to: "conversations.json")
    let file = try FileHandle(forWritingTo: URL(fileURLWithPath: path))
    try file.seekToEnd()
    let more = Data(("," + conversation).utf8)
    for _ in 0..<Self.size / more.count { try file.write(contentsOf: more) }
    try file.write(contentsOf: Data("]".utf8))
    return path
  }

  private func cost(of command: String) throws -> (seconds: Double, megabytes: Double) {
    let result = try Command(["sh", "-c", "env time -f '%U %S %M' \(command) >/dev/null"]).run()
    let figures = result.errors.split(whereSeparator: \.isWhitespace).suffix(3).compactMap { Double($0) }
    guard result.status == 0, figures.count == 3 else { throw BenchmarkError(description: "this failed: \(command)") }
    return (figures[0] + figures[1], figures[2] / 1024)
  }
}
