// A terminal chat for any OpenAI-compatible server. Ctrl-C stops an answer, and Ctrl-D leaves.
//
//   chat http://localhost:8080/v1 MODEL        with OPENAI_API_KEY set, if the server needs a key
import ChatServer
import Foundation
import MDChat
import MDRender

guard CommandLine.arguments.count == 3, let base = URL(string: CommandLine.arguments[1]) else {
  FileHandle.standardError.write(Data("Usage: chat BASE-URL MODEL\n".utf8))
  exit(2)
}
let server = Server(base: base, model: CommandLine.arguments[2])
let isTerminal = isatty(STDOUT_FILENO) == 1
var conversation = Conversation()

func write(_ text: String) {
  FileHandle.standardOutput.write(Data(text.utf8))
}

func makeRenderer() -> any Renderer {
  var size = winsize()
  guard ioctl(STDOUT_FILENO, .init(TIOCGWINSZ), &size) == 0, size.ws_col > 0 else { return TextStreamRenderer() }
  return TerminalPainter(columns: Int(size.ws_col), rows: Int(size.ws_row))
}

func answer(_ conversation: Conversation, from server: Server) async -> Reply {
  var options = LiveReply.Options()
  options.definitions = .laterText
  let live = LiveReply(options: options)
  let reading = Task { await server.answer(conversation, into: live) }

  signal(SIGINT, SIG_IGN)
  let stop = DispatchSource.makeSignalSource(signal: SIGINT)
  stop.setEventHandler { @Sendable in reading.cancel() }
  stop.resume()
  defer {
    stop.cancel()
    signal(SIGINT, SIG_DFL)
  }

  var renderer = makeRenderer()
  for await reply in await live.updates() { write(renderer.render(reply.snapshot(showsReasoning: true))) }
  return await live.reply
}

while true {
  if isTerminal { write("\n> ") }
  guard let question = readLine() else { break }
  conversation.messages.append(.user(Conversation.Prompt(question)))
  let reply = await answer(conversation, from: server)
  if let failure = reply.failure {
    FileHandle.standardError.write(Data("\(failure.description.withVisibleControls)\n".utf8))
  }
  conversation.messages.append(.reply(reply))
}
