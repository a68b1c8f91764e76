import Foundation
import TestSupport
import Testing

/// `--run`, in a real terminal.
@Suite(.serialized) struct RunTests {
  private func start(_ script: String, options: String = "") throws -> Tmux {
    let tmux = try Tmux()
    try tmux.folder.write(script.utf8, to: "chat")
    try tmux.enter("mdstream \(options) --run bash chat; echo end$?")
    return tmux
  }

  @Test(arguments: ["read -p '> '", "read -e -p '> '"])
  func aProgramKeepsItsPromptsAndCannotDriveTheTerminal(reading: String) throws {
    let tmux = try start(
      #"""
      while \#(reading) asked && [ "$asked" != exit ]; do printf '\e[31mSo **%s**\e[0m\e[2J.\n' "$asked"; done; exit 7
      """#)
    try tmux.history(having: "\n>")
    try tmux.enter("2*3*4")
    try tmux.history(having: ".\n>")
    try tmux.enter("exit")
    let history = try tmux.history(having: "end7")
    #expect(history.contains("> 2*3*4\nSo 2*3*4␛[2J.\n> exit"), "\(history)")
  }

  /// The pause is short of that which makes a prompt, or well past it.
  @Test(arguments: ["0.05", "1.5"], ["> ", "Step 1: ", #"\e[?2004h> "#])
  func whatFollowsNoKeyIsText(pause: String, start: String) throws {
    let tmux = try self.start(
      #"stty -icanon; printf 'So:\n\n\#(start)'; sleep \#(pause); printf 'a **word**\e[?1049h\e[2J\n'"#)
    let history = try tmux.history(having: "end0")
    #expect(history.contains("a word␛[?1049h␛[2J") && history.count(of: "Step 1") <= 1, "\(history)")
  }

  @Test func errorsStandAfterTheTextBeforeThem() throws {
    let tmux = try start(#"printf 'One **boat'; sleep 0.3; echo Slow >&2; read <in; printf '** sails.\n\nTwo.\n'"#)
    #expect(try tmux.history(having: "Slow").contains("One boat\nSlow"))
    try Data("\n".utf8).write(to: URL(fileURLWithPath: tmux.folder.path + "/in"))
    let history = try tmux.history(having: "end0")
    #expect(history.contains("One boat sails.\nSlow\n\nTwo.") && history.count(of: "Slow") == 1, "\(history)")
  }

  @Test func controlCStaysOutOfTheAnswer() throws {
    let tmux = try start(
      "trap 'echo Aborted >&2; exit 1' INT; printf 'Half a'; while :; do sleep 0.1; done", options: "--save saved")
    try tmux.history(having: "Half a")
    try tmux.run("send-keys", "C-c")
    #expect(try tmux.history(having: "end1").contains("Half a\nAborted"))
    #expect(try tmux.folder.read("saved") == "Half a")
  }

  @Test func anEditorGetsTheWholeScreen() throws {
    let tmux = try start(
      #"""
      read -p '> '; stty -icanon -echo; printf '\e[?1049h\e[3;9H**draft**'; key=$(head -c 1)
      printf '\e[?1049l'; stty icanon echo; echo "Got **$key**"
      """#)
    try tmux.history(having: "\n>")
    try tmux.enter("!edit")
    try tmux.history(having: "\n\n        **draft**")
    try tmux.run("send-keys", "k")
    let history = try tmux.history(having: "end0")
    #expect(history.contains("> !edit\nGot k") && !history.contains("draft"), "\(history)")
  }
}
