import Foundation
import TestSupport

/// The CPU time and memory of `mdstream`, beside other programs on the same input.
struct CommandBenchmarks {
  private struct Cost {
    var milliseconds: Double
    var outputSize = 0
  }

  private static let cmark = "cmark-gfm --unsafe -e table -e strikethrough -e autolink -e tasklist"

  let workload: Workload
  let staticBinary: String?
  private let mdstream = "'\(Project.program("mdstream"))'"

  init(workload: Workload, staticBinary: String?) {
    self.workload = workload
    self.staticBinary = staticBinary
  }

  func run() throws {
    let text = workload.text(size: 2_000_000)
    let ansi = "\(mdstream) --to ansi --width 80"
    let live = "\(mdstream) --reveal off --chunk 4"
    try compare("2 MB painted live, a frame per delta", live, with: Self.cmark, on: text, isLive: true, runs: 7)
    for form in ["patches", "edits"] {
      let command = "\(mdstream) --to \(form) --chunk 4"
      try compare("2 MB to \(form), a frame per delta", command, with: Self.cmark, on: text, runs: 7)
    }
    try compare("2 MB to ANSI", ansi, with: "lowdown -tterm", on: text, runs: 15)
    for isPadded in [false, true] {
      try compare(
        "OpenAI stream to ANSI" + (isPadded ? ", random padding in each event" : ""), ansi,
        with: "sed -n 's/^data: {/{/p' | jq -j '.choices[0].delta.content'", named: "sed and jq",
        on: events(isPadded: isPadded), runs: 5)
    }
    try compareMemory("through a pipe", of: { "cat \($0) | env time -f %M \(ansi)" })
    try compareMemory("in a file", of: { "env time -f %M \(ansi) \($0)" })
    if let staticBinary {
      let loop = { (command: String) in "for i in $(seq 200); do echo a | \(command); done" }
      try compare(
        "200 starts of the static binary", loop("'\(staticBinary)'"), with: loop(Self.cmark), named: "cmark-gfm",
        on: "", runs: 5)
    }
    try compareOutput(of: live)
    try measureChecking()
    try ExportBenchmarks(workload: workload).run()
  }

  private func measureChecking() throws {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let text = String(decoding: try JSONEncoder().encode(workload.text(size: 3000)), as: UTF8.self)
    func run(_ flags: String, answerCount: Int) throws -> (rate: Double, megabytes: Double) {
      let log = (0..<answerCount).map { #"{"id":"q\#($0)","text":\#(text)}\#n"# }.joined()
      let command =
        "env time -f '%e %M' \(mdstream) check \(flags) --text-at /text '\(try folder.write(log.utf8, to: "log"))'"
      let errors = try Command(["sh", "-c", command + " >/dev/null"]).run().errors
      let figures = errors.split(whereSeparator: \.isWhitespace).suffix(2).compactMap { Double($0) }
      guard figures.count == 2 else { throw BenchmarkError(description: "this failed: \(command)") }
      return (Double(answerCount) / figures[0], figures[1] / 1024)
    }
    let replayed = try run("", answerCount: 500)
    let small = try run("--no-replay", answerCount: 10_000)
    let large = try run("--no-replay", answerCount: 100_000)
    row(
      "check, 3 KB answers a second, --no-replay", large.rate.rounded, "with the replay: \(replayed.rate.rounded)",
      (large.rate / replayed.rate).rounded)
    row(
      "Peak memory of check, 100,000 answers", "\(large.megabytes.rounded) MB", "10,000: \(small.megabytes.rounded) MB",
      (large.megabytes / small.megabytes).rounded)
  }

  private func compareOutput(of live: String) throws {
    let answer = workload.text(size: 12_000)
    let rich = """
      python3 -c 'import sys; from rich.live import Live; from rich.markdown import Markdown
      text = sys.stdin.read()
      with Live(auto_refresh=False, vertical_overflow="visible") as live:
          for end in range(0, len(text), 40): live.update(Markdown(text[:end]), refresh=True)'
      """
    let ours = Double(try cost(live, on: answer, isLive: true).outputSize) / 12_000
    row("Terminal bytes per byte of a 12 KB answer", ours.rounded, "the answer itself", ours.rounded)
    for (name, test, command) in [
      ("sd", "sd --help | grep -qi markdown", "sd"), ("rich, a frame per 40 bytes", "python3 -c 'import rich'", rich),
    ] {
      guard try Command(["sh", "-c", test]).run().status == 0 else { continue }
      let theirs = Double(try cost(command, on: answer, isLive: true).outputSize) / 12_000
      row("The same", ours.rounded, "\(name): \(theirs.rounded)", (ours / theirs).rounded)
    }
  }

  private func compare(
    _ work: String, _ command: String, with peer: String, named name: String? = nil, on text: String,
    isLive: Bool = false, runs: Int
  ) throws {
    let costs = try (0..<runs).map { _ in (try cost(command, on: text, isLive: isLive), try cost(peer, on: text)) }
    guard let ours = costs.map(\.0.milliseconds).min(), let theirs = costs.map(\.1.milliseconds).min() else { return }
    row(
      work, "\(ours.rounded) ms", "\(name ?? String(peer.prefix { $0 != " " })): \(theirs.rounded) ms",
      (ours / theirs).rounded)
  }

  /// The CPU time includes the shell and the `cat` that feeds the pipe, for both sides alike.
  private func cost(_ command: String, on text: String, isLive: Bool = false) throws -> Cost {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let process = Command(
      ["sh", "-c", "cat '\(try folder.write(text.utf8, to: "in"))' | (\(command))"], environment: ["HOME": folder.path]
    ).makeProcess()
    let terminal = isLive ? try PseudoTerminal(columns: 100, rows: 40) : nil
    process.standardOutput = terminal?.device ?? FileHandle.nullDevice
    var cost = Cost(milliseconds: -Self.childMilliseconds)
    try process.run()
    terminal?.read(from: process) {
      cost.outputSize += $0.count
      return false
    }
    process.waitUntilExit()
    guard process.terminationStatus == 0 else { throw BenchmarkError(description: "this failed: \(command)") }
    cost.milliseconds += Self.childMilliseconds
    return cost
  }

  /// - Parameter command: Given the path of the input, prints its peak memory in kilobytes to standard error.
  private func compareMemory(_ source: String, of command: (String) -> String) throws {
    let large = try megabytes(of: command, size: 20_000_000)
    let small = try megabytes(of: command, size: 2_000_000)
    row("Peak memory, 20 MB \(source)", "\(large.rounded) MB", "2 MB: \(small.rounded) MB", (large / small).rounded)
  }

  private func megabytes(of command: (String) -> String, size: Int) throws -> Double {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let path = try folder.write(workload.text(size: size).utf8, to: "in")
    let errors = try Command(["sh", "-c", command("'\(path)'") + " >/dev/null"]).run().errors
    return (errors.split(separator: "\n").last.flatMap { Double($0) } ?? .nan) / 1024
  }

  /// OpenAI pads each event at random unless asked not to. Most other servers do not.
  private func events(isPadded: Bool) throws -> String {
    var generator = SeededGenerator(seed: 2)
    let scalars = Array(workload.text(size: 400_000).unicodeScalars)
    return try stride(from: 0, to: scalars.count, by: 4).map { start in
      let text = try JSONEncoder().encode(String(String.UnicodeScalarView(scalars[start...].prefix(4))))
      let padding =
        isPadded ? #","obfuscation":"\#(String(generator.next(), radix: 36).prefix(generator.number(1...12)))""# : ""
      return #"data: {"id":"chatcmpl-0123456789abcdefghij","object":"chat.completion.chunk","created":1700000000,"#
        + #""model":"m","choices":[{"index":0,"delta":{"content":\#(String(decoding: text, as: UTF8.self))},"#
        + #""logprobs":null,"finish_reason":null}]\#(padding)}\#n\#n"#
    }.joined() + "data: [DONE]\n\n"
  }

  private static var childMilliseconds: Double {
    var usage = rusage()
    // RUSAGE_CHILDREN, whose type differs between C libraries.
    getrusage(-1, &usage)
    let seconds = Double(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)
    return seconds * 1000 + Double(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000
  }
}
