// A chat window for any OpenAI-compatible server. `ChatWindow+Shortcuts.swift` lists its keys.
//
//   window BASE-URL MODEL [FILE]        with OPENAI_API_KEY set, if the server needs a key
//
// The conversation is kept in FILE, or else in the user's folder for data. Older messages come from the address in
// CHAT_HISTORY, if that is set.
import CGtk
import ChatServer
import Foundation
import MDView

func complain(_ text: String) {
  FileHandle.standardError.write(Data((text + "\n").utf8))
}

let arguments = CommandLine.arguments
guard (3...4).contains(arguments.count), let base = URL(string: arguments[1]) else {
  complain("Usage: window BASE-URL MODEL [FILE]")
  exit(2)
}
let path = arguments.dropFirst(3).first ?? String(cString: g_get_user_data_dir()) + "/streammarkdown-window.json"
let history = ProcessInfo.processInfo.environment["CHAT_HISTORY"].flatMap { URL(string: $0) }.map(History.init)

g_set_prgname("streammarkdown-window")
gtk_init()
let window = ChatWindow(
  server: Server(base: base, model: arguments[2]), history: history, archive: Archive(file: URL(fileURLWithPath: path)),
  theme: .system)
while window.isOpen { g_main_context_iteration(nil, 1) }
