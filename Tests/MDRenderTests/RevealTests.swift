import MDRender
import Testing

@Suite struct RevealTests {
  private func frames(of text: String, pace: RevealPace = .adaptive, isLast: Bool = false) -> [(
    time: Duration, text: String
  )] {
    var (throttle, frames) = (RevealThrottle(pace: pace), [(time: Duration, text: String)]())
    throttle.add(text, at: .zero)
    if isLast { throttle.finish(at: .zero) }
    while let time = throttle.nextFrame { frames.append((time, throttle.take(at: time))) }
    #expect(frames.map(\.text).joined() == text)
    return frames
  }

  @Test(arguments: [60, 600, 60_000])
  func aBurstOfAnySizeIsSpreadOverLessThanHalfASecond(wordCount: Int) throws {
    let text = String(repeating: "word ", count: wordCount)
    let spread = frames(of: text)
    #expect(spread.count > 15)
    #expect(try #require(spread.last).time <= .milliseconds(450))
    #expect(zip(spread, spread.dropFirst()).allSatisfy { $1.time - $0.time >= .seconds(1) / 60 })
    #expect(try #require(frames(of: text, isLast: true).last).time <= .milliseconds(250))
  }

  @Test func aFirstWordIsNotDelayed() {
    #expect(frames(of: "Hello there")[0] == (.zero, "Hello"))
  }

  @Test func fixedPacesKeepTheirUnitsWhole() {
    #expect(frames(of: "a👩‍🔬e\u{301}", pace: .graphemes(perSecond: 10)).map(\.text) == ["a", "👩‍🔬", "e\u{301}"])
    #expect(frames(of: "a bb c", pace: .words(every: .seconds(1))).map(\.time) == [.zero, .seconds(1), .seconds(2)])
    #expect(frames(of: "a bb c", pace: .off).count == 1)
  }
}
