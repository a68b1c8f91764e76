import MDBytes
import MDJSON
import StreamMarkdown

/// Finds JSON that does not parse, and code that has no fence.
enum CodeFindings {
  static func spots(in leaves: [Block], source: [UInt8]) -> [Spot] {
    let start = source.skipping(from: 0) { $0.isWhitespace }
    if isJSONAnswer(source[start...]) {
      return fault(in: Array(source[start...])).map {
        [Spot(.invalidJSON, at: start + $0, "the answer is not valid JSON")]
      } ?? []
    }
    return leaves.compactMap { spot(in: $0, source: source) }
  }

  /// One that stops within a string was cut off, or has prose after it.
  private static func isJSONAnswer(_ text: ArraySlice<UInt8>) -> Bool {
    let opening = text.prefix(64).filter { !$0.isWhitespace }
    let isClosed = text.droppingLast { $0.isWhitespace }.last?.isAny(of: "}]") == true
    return isClosed && ["{\"", "[{\"", "{'", "[{'"].contains { opening.starts(with: $0.utf8) }
  }

  private static func spot(in block: Block, source: [UInt8]) -> Spot? {
    guard case .code(let code) = block.kind, !block.lines.isEmpty else { return nil }
    let start = block.range.lowerBound
    let isFenced = source[block.range].prefix { !$0.isLineEnd }.contains(text: "```") || source.has("~~~", at: start)
    guard code.language?.lowercased() == "json" else {
      let isFrontMatter = source.has("---", at: 0) && start <= 5
      let isIndented = code.language == nil && start > 0 && source[start - 1].isSpaceOrTab
      return isFenced || isFrontMatter || isIndented ? nil : Spot(.unfencedCode, at: start, "the code has no fence")
    }
    let text = Array(block.lines.map { $0.text }.joined(separator: "\n").utf8)
    guard let offset = fault(in: text) else { return nil }
    let lineCount = text.prefix(offset).count { $0 == .newline } + (isFenced ? 1 : 0)
    let line = Array(source[block.range]).splitIntoLines().prefix(lineCount + 1).last
    return Spot(.invalidJSON, at: start + (line?.startIndex ?? 0), "the JSON is not valid")
  }

  /// Where the text stops being JSON.
  private static func fault(in text: [UInt8]) -> Int? {
    do {
      _ = try JSON(parsing: text, isStrict: true)
      return nil
    } catch .malformed(let offset) {
      return offset
    } catch {
      return error == .tooDeep ? nil : max(0, text.count - 1)
    }
  }
}
