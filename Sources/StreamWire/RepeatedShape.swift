import Bytes
import JSON

/// An event that only added text. Most servers send the next one byte for byte the same but for that text, and then
/// it needs no parse.
struct RepeatedShape: Sendable {
  private let name: String?
  private let data: [UInt8]
  /// Where the text lies in `data`, without its quotes.
  private let text: Range<Int>
  let channel: EventList.Channel

  init(of frame: Frame, text: Range<Int>, channel: EventList.Channel) {
    (name, data) = (frame.name, frame.data)
    self.text = text
    self.channel = channel
  }

  /// The escaped text of a frame that has this shape.
  func text(of frame: Frame) -> ArraySlice<UInt8>? {
    let end = frame.data.count - (data.count - text.upperBound)
    guard end > text.lowerBound, frame.name == name else { return nil }
    let isAlike = data.withUnsafeBufferPointer { old in
      frame.data.withUnsafeBufferPointer { new in
        old.commonPrefixCount(with: new) >= text.lowerBound
          && UnsafeBufferPointer(rebasing: old[text.upperBound...]).hasSameBytes(
            as: UnsafeBufferPointer(rebasing: new[end...]))
          && JSONString.scan(new, from: text.lowerBound).end == end
      }
    }
    return isAlike ? frame.data[text.lowerBound..<end] : nil
  }
}
