/// The file of `--save`. It keeps its old content until there is an answer to take its place.
final class SavedCopy {
  /// A copy that cannot be saved does not stop the answer from being shown.
  private(set) var failure: CommandError?
  private let file: File
  private var isStarted = false

  init(path: String) throws(CommandError) {
    file = try File(path, forWriting: true)
  }

  /// - Parameter isLast: Whether the answer is whole, so that it counts even if it is empty.
  func add(_ markdown: String, isLast: Bool = false) {
    guard failure == nil, isLast || !markdown.isEmpty else { return }
    if !isStarted { file.empty() }
    isStarted = true
    do {
      try file.write(markdown)
    } catch {
      failure = error
    }
  }
}
