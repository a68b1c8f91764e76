import Foundation
import TestSupport
import Testing

@Suite(.serialized) struct ShellTests {
  private let words = (0..<48).map { "w\($0)x" }

  @Test(arguments: [false, true])
  func narrowingRepeatsNothing(isTable: Bool) throws {
    let tmux = try Tmux()
    let input = try tmux.start("clear; mdstream --reveal off <in; echo end$?")
    let rows = stride(from: 0, to: words.count, by: 12).map {
      "| \(words[$0..<$0 + 12].joined(separator: " ")) | a |\n"
    }
    let text = isTable ? "| Words | B |\n|-|-|\n" + rows.joined() + "| last" : words.joined(separator: " ") + " last"
    input.write(Data("\(text) ".utf8))
    try tmux.history(having: "last")
    try tmux.run("resize-window", "-x", "45", "-y", "20")
    // The terminal tells its programs a little later.
    Thread.sleep(forTimeInterval: 0.5)
    try input.close()
    let history = try tmux.history(having: "end0")
    #expect(words.filter { history.count(of: $0) != 1 } == [], "\(history)")
  }

  @Test func controlZGivesTheTerminalBackAndLosesNothing() throws {
    let tmux = try Tmux()
    let input = try tmux.start("mdstream --reveal off <in")
    input.write(Data("Before **the ".utf8))
    try tmux.history(having: "Before the")
    try tmux.run("send-keys", "C-z")
    try tmux.history(having: "Stopped")
    try tmux.enter("echo seen$((1+1)); fg; echo end$?")
    try tmux.history(having: "seen2")
    input.write(Data("stop** and after.".utf8))
    try input.close()
    let history = try tmux.history(having: "end0")
    #expect(history.count(of: "Before the") == 1 && history.contains("Before the stop and after."), "\(history)")
  }

  @Test func aBackgroundJobWritesOnlyFinishedRows() throws {
    let tmux = try Tmux()
    let input = try tmux.start("mdstream <in &")
    input.write(Data("Whole.\n\nStill **open".utf8))
    #expect(try !tmux.history(having: "Whole.").contains("Still"))
    try input.close()
    #expect(try tmux.history(having: "Still").count(of: "Whole.") == 1)
  }

  @Test func aPromptBeforeTheAnswerStays() throws {
    let tmux = try Tmux()
    let input = try tmux.start("printf '%s: ' AI; mdstream <in")
    try tmux.history(having: "waiting")
    input.write(Data("# Tides\n".utf8))
    try input.close()
    #expect(try tmux.history(having: "Tides").contains("AI:"))
  }
}
