import Foundation
import MDChat
import MDCheck
import MDDiagram
import MDJSON
import MDRender
import StreamMarkdown
import StreamWire

private let targets: [String: @Sendable ([UInt8]) -> Void] = [
  "wire": wire, "binary": binary, "json": json, "markdown": markdown, "tex": tex, "highlighter": highlighter,
  "diagram": diagram,
]
private let target = targets[ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""]

@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard let target else { fatalError("FUZZ_TARGET must be one of \(targets.keys.sorted())") }
  target(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

private func require(_ holds: Bool, _ message: @autoclosure () -> String) {
  if !holds { fatalError(message()) }
}

/// A response is read the same however it is cut.
@Sendable private func wire(_ bytes: [UInt8]) {
  let replies = [[bytes], bytes.map { [$0] }].map { pieces in
    var decoder = WireDecoder()
    var reply = Reply()
    for event in pieces.flatMap({ decoder.decode($0) }) + decoder.finish() { reply.apply(event) }
    return reply
  }
  let pages = replies.map { reply in
    var renderer = HTMLRenderer()
    return renderer.render(reply.snapshot())
  }
  require(pages[0] == pages[1] && replies[0].failure == replies[1].failure, "the cut matters: \(pages)")
}

/// The fuzzer cannot guess a checksum, so each frame is given the right ones as far as its lengths lead.
@Sendable private func binary(_ bytes: [UInt8]) {
  wire([0] + bytes)
  var mended = bytes
  func writeChecksum(of range: Range<Int>) {
    let sum = ~mended[range].reduce(UInt32.max) { rest, byte in
      (0..<8).reduce(rest ^ UInt32(byte)) { rest, _ in rest & 1 == 1 ? 0xEDB8_8320 ^ rest >> 1 : rest >> 1 }
    }
    for index in 0..<4 { mended[range.upperBound + index] = UInt8(truncatingIfNeeded: sum >> (24 - 8 * index)) }
  }
  var start = 0
  while start + 16 <= mended.count {
    writeChecksum(of: start..<start + 8)
    let size = mended[start..<start + 4].reduce(0) { $0 << 8 | Int($1) }
    guard (16...mended.count - start).contains(size) else { break }
    writeChecksum(of: start..<start + size - 4)
    start += size
  }
  wire(mended)
}

/// What we accept, Foundation reads to the same values, and what Foundation writes, we accept.
@Sendable private func json(_ bytes: [UInt8]) {
  func isSame(_ ours: JSON, _ theirs: Any) -> Bool {
    if let list = theirs as? [Any] { return ours.isArray && ours.elements.elementsEqual(list, by: isSame) }
    guard let object = theirs as? [String: Any] else { return ours.string == theirs as? String }
    return ours.isObject
      && object.allSatisfy { key, value in ours.members.contains { $0.key == key && isSame($0.value, value) } }
  }
  let ours = try? JSON(parsing: bytes, isStrict: true)
  _ = try? JSON(parsing: bytes, closingAtEnd: true).members
  guard let theirs = try? JSONSerialization.jsonObject(with: Data(bytes), options: .fragmentsAllowed) else { return }
  if let ours { require(isSame(ours, theirs), "the values differ") }
  guard let written = try? JSONSerialization.data(withJSONObject: [theirs]),
    bytes.count(where: { $0 == 0x5B || $0 == 0x7B }) < 250
  else { return }
  require((try? JSON(parsing: Array(written))).map { isSame($0[0], theirs) } == true, "Foundation's JSON is misread")
}

/// Streamed markdown equals a one-shot parse.
@Sendable private func markdown(_ bytes: [UInt8]) {
  let checker = Checker(dialect: bytes.count % 3 == 0 ? .gfm : .chat, seed: bytes.count)
  let faults = checker.check(Sample(bytes: bytes, format: .markdown)).faults.filter { $0.promise != .whole }
  require(faults.isEmpty, "\(faults)")
}

@Sendable private func tex(_ bytes: [UInt8]) {
  render(Array("$$\n".utf8) + bytes.filter { $0 != 0x0A })
  render(Array("a \\(".utf8) + bytes + Array("\\)".utf8))
}

/// The tokens of a line are in order, and within it.
@Sendable private func highlighter(_ bytes: [UInt8]) {
  let names =
    "py sh console js ts json sql php html css kt cpp cs objc rs go swift rb pl r lua hs lisp matlab ps1 yaml toml make diff md"
    .split(separator: " ")
  var lexer = BuiltInHighlighter().lexer(for: String(names[bytes.count % names.count]))
  for line in bytes.split(separator: 0x0A).map({ String(decoding: $0, as: UTF8.self) }) {
    let bounds =
      (lexer?.tokens(in: line) ?? []).flatMap { [$0.range.lowerBound, $0.range.upperBound] } + [line.utf8.count]
    require(lexer != nil && bounds == bounds.sorted(), "bad tokens")
  }
}

/// A diagram fits its width, and its labels are inert. The seeds are answers, so their fences are dropped.
@Sendable private func diagram(_ bytes: [UInt8]) {
  let text = String(decoding: bytes, as: UTF8.self)
  let source = text.components(separatedBy: "```mermaid\n").last?.components(separatedBy: "```").first ?? text
  guard let diagram = Diagram(mermaid: source, measure: { $0.unicodeScalars.count }) else { return }
  for row in diagram.rows(width: 60, isASCII: false) ?? [] {
    let scalars = row.flatMap(\.text.unicodeScalars)
    require(scalars.count <= 60 && !scalars.contains { $0.properties.generalCategory == .control }, "a bad row: \(row)")
  }
  require(!diagram.svg.contains("<script"), "a label is markup")
}

/// Draws the text while it is open, and when it is finished.
private func render(_ bytes: [UInt8]) {
  var stream = MarkdownStream()
  var painter = TerminalPainter(columns: 30, rows: 8)
  var patches = PatchRenderer()
  stream.append(bytes)
  _ = (painter.render(stream), patches.render(stream))
  stream.finish()
  _ = (painter.render(stream), patches.render(stream))
}
