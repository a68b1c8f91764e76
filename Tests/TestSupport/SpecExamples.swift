// iOS cannot start a program.
#if os(macOS) || os(Linux)
  import Foundation

  /// The examples of the GitHub Flavored Markdown spec, from the copy that Debian's `cmark-gfm` package installs.
  public enum SpecExamples {
    private static let path = "/usr/share/doc/cmark-gfm/spec.txt.gz"

    public static var areInstalled: Bool { FileManager.default.fileExists(atPath: path) }

    public static func load() throws -> [String] {
      let spec = try Command(["gzip", "-dc", path]).run().output.replacingOccurrences(of: "→", with: "\t")
      return spec.components(separatedBy: "\n" + String(repeating: "`", count: 32) + " example").dropFirst().map {
        $0.components(separatedBy: "\n").dropFirst().prefix { $0 != "." }.map { $0 + "\n" }.joined()
      }
    }
  }
#endif
