/// Lets the paths in styled text become OSC 8 links. The library touches no file system, so the host looks for them.
public struct FileLinks: Sendable {
  /// The folder that relative links start from, if it is not the one that other paths start from.
  public var folder: String?
  let locate: @Sendable (String) -> String?

  /// - Parameters:
  ///   - folder: See ``folder``.
  ///   - locate: Gives the absolute path of a file, or nil if there is none. A model chooses what it is asked, and how
  ///     often, so it should bound its work.
  public init(folder: String? = nil, locate: @escaping @Sendable (_ path: String) -> String?) {
    self.folder = folder
    self.locate = locate
  }
}
