import MDBytes
import MDJSON
import MDRender

/// The renderings that are stored beside a file of samples.
///
/// ```
/// mdstream expected 1
/// @@ text NAME
/// …
/// @@ html NAME
/// …
/// @@ ending NAME
/// complete
/// ```
///
/// A line of content that starts with `@@` or `\` gets a `\` before it. Line ends and trailing white space do not count.
public struct ExpectedFile: Sendable {
  /// Why a file is not one that this release can read.
  public struct FormatError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The cause.
    public let description: String
  }

  private static let header = "mdstream expected "
  private static let version = "1"

  private var keys: [String] = []
  private var sections: [String: [String]] = [:]

  /// A file with no renderings.
  public init() {}

  /// Reads a stored file, in UTF-8 or UTF-16.
  public init(bytes: some Sequence<UInt8>) throws(FormatError) {
    var encoding = TextEncoding()
    let lines = Self.lines(in: encoding.convert(bytes, isLast: true)).drop(while: \.isEmpty)
    guard let first = lines.first, first.hasPrefix(Self.header) else {
      throw FormatError(description: "it does not start with '\(Self.header)\(Self.version)'")
    }
    guard first == Self.header + Self.version else {
      throw FormatError(
        description:
          "it has version \(first.dropFirst(Self.header.count).prefix(20)), and this release reads \(Self.version)")
    }
    for line in lines.dropFirst() {
      if line.utf8.starts(with: "@@ ".utf8) {
        set([], for: String(line.dropFirst(3)))
      } else if let key = keys.last {
        sections[key]?.append(
          line.utf8.first == UInt8(ascii: "\\") ? String(bytes: Array(line.utf8.dropFirst())) : line)
      }
    }
  }

  /// The file's content.
  public var text: String {
    keys.reduce(into: Self.header + Self.version + "\n") { text, key in
      text += "@@ \(key)\n"
      for line in sections[key] ?? [] {
        text += (line.utf8.starts(with: "@@".utf8) || line.utf8.first == UInt8(ascii: "\\") ? "\\" : "") + line + "\n"
      }
    }
  }

  /// The names of the samples that it holds, as `storedName(of:)` spells them.
  package var names: [String] {
    keys.filter { $0.hasPrefix("text") }.map { String($0.dropFirst("text ".count)) }
  }

  /// A sample's name without what a line cannot keep.
  package static func storedName(of sample: Sample) -> String {
    String(bytes: Array(sample.name.withVisibleControls.utf8).withoutEndSpace)
  }

  /// Stores the rendering as what is expected of the sample.
  public mutating func record(_ rendering: Rendering, of sample: Sample) {
    for (key, lines) in Self.sections(of: rendering, name: sample.name) { set(lines, for: key) }
  }

  /// A unified diff from what is stored for the sample, or nil if the rendering is as expected.
  public func difference(from rendering: Rendering, of sample: Sample) -> String? {
    for (key, lines) in Self.sections(of: rendering, name: sample.name) {
      guard let stored = sections[key] else { return "the expected file has no section '\(key)'\n" }
      if let diff = Diff.unified(from: stored.withoutTrailingBlanks, to: lines.withoutTrailingBlanks) {
        return "--- expected \(key)\n+++ actual \(key)\n\(diff)"
      }
    }
    return nil
  }

  private mutating func set(_ lines: [String], for key: String) {
    if sections.updateValue(lines, forKey: key) == nil { keys.append(key) }
  }

  private static func sections(of rendering: Rendering, name: String) -> [(key: String, lines: [String])] {
    [("text", rendering.text), ("html", rendering.html), ("ending", rendering.ending)].map { form, content in
      (lines(in: Array("\(form) \(name.withVisibleControls)".utf8))[0], lines(in: Array(content.utf8)))
    }
  }

  private static func lines(in text: [UInt8]) -> [String] {
    text.splitIntoLines().map { String(bytes: $0.droppingLast(while: \.isSpaceOrTab)) }
  }
}

extension [String] {
  fileprivate var withoutTrailingBlanks: [String] { Array(self[..<(lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0)]) }
}
