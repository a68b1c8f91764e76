/// The kind of markdown that a stream reads.
public struct Dialect: Hashable, Sendable {
  let hasGitHubExtensions: Bool
  let breaksAtNewlines: Bool

  /// CommonMark, exactly as cmark-gfm reads it with no extension.
  public static let commonmark = Dialect(hasGitHubExtensions: false, breaksAtNewlines: false)

  /// CommonMark with tables, strike-through, autolinks and task lists, exactly as cmark-gfm reads them.
  public static let gfm = Dialect(hasGitHubExtensions: true, breaksAtNewlines: false)

  /// ``gfm``, in which a single newline is a line break.
  public static let chat = Dialect(hasGitHubExtensions: true, breaksAtNewlines: true)
}
