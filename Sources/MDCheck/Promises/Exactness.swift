import MDBytes
import MDRender
import StreamMarkdown

enum Exactness {
  /// Compares the engine with one run of cmark-gfm. A dialect's rules are left out, since cmark has none.
  static func faults(of source: [UInt8], dialect: Dialect) -> [Fault] {
    var plain = dialect
    plain.rules = []
    let text = source.starts(with: byteOrderMark) ? Array(source.dropFirst(byteOrderMark.count)) : source
    var stream = MarkdownStream(dialect: plain)
    stream.append(source)
    stream.finish()
    guard stream.exceededLimits.isEmpty else { return [] }
    var options = HTMLOptions()
    options.isUnsafe = true
    options.highlighter = nil
    var renderer = HTMLRenderer(options: options)
    let ours = renderer.render(stream)
    let theirs = cmarkHTML(of: text, dialect: plain)
    guard let (got, wanted) = firstDifference(ours, theirs) else { return [] }
    return [Fault(.exact, "the HTML has '\(got)' where cmark-gfm's has '\(wanted)'")]
  }

  static func firstDifference(_ left: String, _ right: String) -> (String, String)? {
    guard !left.utf8.elementsEqual(right.utf8) else { return nil }
    let start = max(0, zip(left.utf8, right.utf8).prefix { $0 == $1 }.count { _ in true } - 20)
    return (
      String(bytes: Array(left.utf8.dropFirst(start).prefix(60))),
      String(bytes: Array(right.utf8.dropFirst(start).prefix(60)))
    )
  }
}
