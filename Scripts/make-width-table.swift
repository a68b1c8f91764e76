// Prints Sources/MDRender/Unicode/WidthTable.swift. Run it with `make width-table`.
//
// East Asian widths come from Unicode's EastAsianWidth.txt, which is the argument. Marks and emoji come from the Swift
// standard library's copy of the Unicode data, which is usually newer than the system's.
import Foundation

func wideCodePoints(in data: String) -> IndexSet {
  var wide = IndexSet()
  for line in data.split(separator: "\n") {
    let fields = line.prefix { $0 != "#" }.split(separator: ";").map { $0.trimmingCharacters(in: .whitespaces) }
    guard fields.count == 2, ["W", "F"].contains(fields[1]) else { continue }
    let bounds = fields[0].split(separator: ".").compactMap { Int($0, radix: 16) }
    wide.insert(integersIn: bounds[0]...bounds[bounds.count - 1])
  }
  return wide
}

func width(of value: Int, wide: IndexSet) -> Int {
  guard let properties = Unicode.Scalar(value)?.properties else { return 1 }
  let isTrailingJamo = (0x1160...0x11FF).contains(value) || (0xD7B0...0xD7FF).contains(value)
  let isSoftHyphen = value == 0xAD
  let isMark = [.nonspacingMark, .enclosingMark, .format].contains(properties.generalCategory)
  if isTrailingJamo || (isMark && !isSoftHyphen) { return 0 }
  let isHalfOfFlag = (0x1F1E6...0x1F1FF).contains(value)
  return wide.contains(value) || (properties.isEmojiPresentation && !isHalfOfFlag) ? 2 : 1
}

let data = try String(contentsOfFile: CommandLine.arguments[1], encoding: .utf8)
let wide = wideCodePoints(in: data)
var entries: [String] = []
var previous = -1
for value in 0...0x10FFFF where width(of: value, wide: wide) != previous {
  previous = width(of: value, wide: wide)
  entries.append("0x" + String(value << 4 | previous, radix: 16, uppercase: true))
}
print("// Made by Scripts/make-width-table.swift from \(data.dropFirst(2).prefix { $0 != "\n" }), © Unicode, Inc.\n")
print("/// Each entry is the first code point of a range, then one hexadecimal digit: the width of that range.")
print("// swift-format-ignore")
print("let widthTable: [UInt32] = [")
for start in stride(from: 0, to: entries.count, by: 11) {
  print("  " + entries[start...].prefix(11).joined(separator: ", ") + ",")
}
print("]")
