/// The program of `--pager`. It starts with the first output.
final class Pager {
  var heldMessages: [String] = []
  private let command: String
  private var program: Subprocess?

  /// Nil if the user has named none, and `less` is missing.
  init?() throws(CommandError) {
    let named = Platform.environment("MDSTREAM_PAGER") ?? Platform.environment("PAGER")
    command = named ?? "less -RF"
    let name = String(command.prefix { !$0.isWhitespace })
    // Anything but a plain name is left to the shell.
    guard !Platform.isInstalled(name), !name.contains(where: "=\"'$~(".contains) else { return }
    guard named != nil else { return nil }
    throw CommandError("cannot run the pager '\(name)': it is not installed")
  }

  var file: File? { program?.input }

  func start() throws(CommandError) -> File? {
    // A bare `less` would show the escape sequences.
    Platform.setDefault("-RF", ofVariable: "LESS")
    guard program == nil else { return file }
    // Ctrl-C is the pager's to handle. Its shell must live as long, since that is what we wait for.
    program = try Subprocess(["sh", "-c", "trap : INT QUIT; " + command])
    Platform.abandonedOnStall = file?.descriptor
    return file
  }

  func finish() {
    Platform.abandonedOnStall = nil
    _ = program?.finish()
    for message in heldMessages { Command.report(message) }
  }
}
