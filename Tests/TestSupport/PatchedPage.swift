import Foundation

/// Applies the lines of a patch renderer, as a web page would.
public struct PatchedPage {
  private struct Patch: Decodable {
    struct Entry: Decodable {
      let index: Int
      let keep: Int?
      let html: String
    }

    let count: Int
    let blocks: [Entry]
  }

  private var blocks: [[UInt8]] = []

  public init() {}

  public var html: String { String(decoding: Array(blocks.joined()), as: UTF8.self) }

  public mutating func apply(_ lines: String) throws {
    for line in lines.utf8.split(separator: 10) {
      let patch = try JSONDecoder().decode(Patch.self, from: Data(line))
      blocks = blocks.prefix(patch.count) + Array(repeating: [], count: max(0, patch.count - blocks.count))
      for entry in patch.blocks {
        blocks[entry.index] = Array(blocks[entry.index].prefix(entry.keep ?? 0)) + Array(entry.html.utf8)
      }
    }
  }
}
