// Measures each cost beside a yardstick in the same run, and prints the ratios as a markdown table.
//
//   Benchmarks [--corpus FOLDER] [--static BINARY] [--plot FILE]
import Foundation

func option(_ name: String) -> String? {
  CommandLine.arguments.drop { $0 != name }.dropFirst().first
}

func row(_ work: String, _ ours: String, _ yardstick: String, _ ratio: String) {
  FileHandle.standardOutput.write(Data("| \(work) | \(ours) | \(yardstick) | \(ratio) |\n".utf8))
}

let workload = try option("--corpus").map(Workload.init(folder:)) ?? Workload()
print("| Work | Cost | Beside | Ratio |\n|---|---|---|---|")
fflush(nil)
let engine = EngineBenchmarks(workload: workload)
engine.run()
ReplyBenchmarks(workload: workload).run()
ViewBenchmarks(workload: workload).run()
if #available(macOS 15, *) { try await ConversationBenchmarks().run() }
try CommandBenchmarks(workload: workload, staticBinary: option("--static")).run()
if let path = option("--plot") {
  try Plot(points: engine.curve()).svg.write(toFile: path, atomically: true, encoding: .utf8)
}
