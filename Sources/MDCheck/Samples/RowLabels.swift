import MDBytes
import MDJSON
import StreamWire

/// Gives the samples of a log their names, lines and groups. No two get the same name.
struct RowLabels: Sendable {
  private let names: [JSONPointer]
  private let group: JSONPointer?
  private let text: JSONPointer?
  /// How often each name has come, by its hash.
  private var counts: [Int: Int] = [:]
  private var rowCount = 0

  init(names: [String], group: String?, text: JSONPointer?) {
    self.names = names.compactMap(JSONPointer.init(inRecord:))
    self.group = group.flatMap(JSONPointer.init(inRecord:))
    self.text = text
  }

  func group(of row: Row) -> String? { group.flatMap { value(at: $0, in: row) } }

  mutating func samples(of rows: [Row], in record: JSONRecords.Record) -> [Sample] {
    var place = (offset: 0, line: record.line)
    return rows.flatMap { row in
      if let offset = row.offset, offset > place.offset {
        place = (offset, place.line + record.bytes[place.offset..<offset].count { $0 == .newline })
      }
      return samples(of: row, atLine: place.line)
    }
  }

  private mutating func samples(of row: Row, atLine line: Int) -> [Sample] {
    rowCount += 1
    let missing = names.first { value(at: $0, in: row) == nil }
    let name = name(of: row, atLine: line, usesPointers: !names.isEmpty && missing == nil)
    return row.samples.map { sample in
      var sample = sample
      sample.name = sample.name.isEmpty ? name : "\(name), \(sample.name)"
      sample.line = line
      sample.group = group(of: row)
      sample.problem = sample.problem ?? missing.map { "line \(line) has no name at \($0.text)" }
      return sample
    }
  }

  private mutating func name(of row: Row, atLine line: Int, usesPointers: Bool) -> String {
    let own = usesPointers ? names.compactMap { value(at: $0, in: row) }.joined(separator: ", ") : row.name
    if usesPointers || row.offset != nil {
      let name = own ?? "answer \(rowCount)"
      let count = count(name)
      return count == 1 ? name : "\(name) #\(count)"
    }
    // Baselines and expected files know a record with a repeated id by its line.
    return [own, "line \(line)"].compactMap(\.self).first { count($0) == 1 } ?? "record \(rowCount)"
  }

  private mutating func count(_ name: String) -> Int {
    counts[name.hashValue, default: 0] += 1
    return counts[name.hashValue, default: 0]
  }

  /// A pointer may start as that to the text does, or within the row.
  private func value(at pointer: JSONPointer, in row: Row) -> String? {
    let beside = text.flatMap { text in row.match.flatMap { pointer.value(beside: $0, of: text).text } }
    guard beside == nil, !pointer.hasWildcard || row.match == nil else { return beside }
    return row.holders.lazy.compactMap { pointer.matches(in: $0).first?.value.text }.first
  }
}
