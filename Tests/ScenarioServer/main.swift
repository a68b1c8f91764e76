// A model's server for tests and examples. It listens on a free port of the loopback address, and prints that port.
//
//   ScenarioServer [FOLDER]
//
// `/NAME` plays a scenario, `/patches/NAME` plays it as patches, and any other path is a file of FOLDER.
// `/v1/chat/completions` plays the scenario that the request names as its model. With the model `scenarios`, the last
// message names it, and any other message gets a tour. That message may also name a `Scene`.
// With the model `thoughtful` it has reasoning, text and a call, as `/v1/messages` has in Anthropic's form.
// `/v1/desk` is a person who has taken over, `/history` has older messages, and `/requests` lists what was posted.
// `/flaky/history` fails the first time that a page is asked for.
import Foundation

let listener = try Listener()
let folder = CommandLine.arguments.dropFirst().first
FileHandle.standardOutput.write(Data("\(listener.port)\n".utf8))
while let connection = listener.accept() {
  Thread.detachNewThread { Responder(connection: connection, folder: folder).respond() }
}
