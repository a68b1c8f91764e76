/// The file of `--save`. It is neither made nor changed until there is an answer to put in it.
final class SavedCopy {
  /// A copy that cannot be saved does not stop the answer from being shown.
  private(set) var failure: CommandError?
  let path: String
  private var file: File?
  /// The white space that has come before any word.
  private var lead = ""

  /// Throws at once if the file could not be written, and not after the answer has been paid for.
  init(path: String) throws(CommandError) {
    self.path = path
    do {
      try Platform.checkWritable(path)
    } catch {
      throw CommandError("cannot write \(path): \(error.reason)")
    }
  }

  var isUntouched: Bool { file == nil && failure == nil }

  func add(_ markdown: String) {
    guard failure == nil, !markdown.isEmpty else { return }
    guard file != nil || !markdown.allSatisfy(\.isWhitespace) else { return lead += markdown }
    do {
      if file == nil { try start() }
      try file?.write(markdown)
    } catch {
      failure = error
    }
  }

  private func start() throws(CommandError) {
    file = try File(path, forWriting: true)
    file?.empty()
    try file?.write(lead)
  }
}
