import MDBytes
import MDJSON

/// An event that only added text. Most servers send the next one byte for byte the same but for that text, and then
/// it needs no parse.
final class RepeatedShape: Sendable {
  private let name: String?
  private let data: [UInt8]
  /// Where the text lies in `data`, without its quotes.
  private let text: Range<Int>
  /// Where the random string lies with which OpenAI and Cloudflare hide the length of the text.
  private let padding: Range<Int>?
  private let channel: Channel

  init(of frame: Frame, parsedAs json: JSON, text: Range<Int>, channel: Channel) {
    name = frame.name
    data = frame.data
    self.text = text
    self.channel = channel
    padding = [json["obfuscation"], json["p"]].first { $0.isString && $0.range.lowerBound > text.upperBound }?.range
  }

  /// Returns false, adding nothing, if the frame has another shape.
  func addText(of frame: Frame, to events: inout EventList) -> Bool {
    frame.data.withUnsafeBufferPointer { new in
      guard frame.name == name, let end = data.withUnsafeBufferPointer({ endOfText(in: new, like: $0) }) else {
        return false
      }
      events.add(escaped: new.part(text.lowerBound..<end), to: channel)
      return true
    }
  }

  private func endOfText(in new: Bytes, like old: Bytes) -> Int? {
    /// Where the string ends that follows `part` of the old event, if that stands at `start` of the new one.
    func endOfString(after part: Range<Int>, at start: Int) -> Int? {
      new.part(start...).hasPrefix(old.part(part)) ? JSONString.scan(new, from: start + part.count).end : nil
    }
    guard let end = endOfString(after: 0..<text.lowerBound, at: 0), end > text.lowerBound,
      let rest = padding.map({ endOfString(after: text.upperBound..<$0.lowerBound, at: end) }) ?? end
    else { return nil }
    let tail = old.part((padding ?? text).upperBound...)
    return tail.hasSameBytes(as: new.part(rest...)) ? end : nil
  }
}
