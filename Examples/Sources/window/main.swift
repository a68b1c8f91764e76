// A chat window for any OpenAI-compatible server. Enter sends, Escape stops, and Ctrl-R retries.
//
//   window BASE-URL MODEL [FILE]        with OPENAI_API_KEY set, if the server needs a key
//
// The conversation is kept in FILE, or else in the user's folder for data.
import CGtk
import ChatServer
import Foundation

let arguments = CommandLine.arguments
guard (3...4).contains(arguments.count), let base = URL(string: arguments[1]) else {
  FileHandle.standardError.write(Data("Usage: window BASE-URL MODEL [FILE]\n".utf8))
  exit(2)
}
let path = arguments.dropFirst(3).first ?? String(cString: g_get_user_data_dir()) + "/streammarkdown-window.json"

gtk_init()
let window = ChatWindow(
  server: Server(base: base, model: arguments[2]), archive: Archive(file: URL(fileURLWithPath: path)))
while window.isOpen { g_main_context_iteration(nil, 1) }
