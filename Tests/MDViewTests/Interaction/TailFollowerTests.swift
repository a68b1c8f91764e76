import MDView
import Testing

struct TailFollowerTests {
  /// Starts at the end of 1,000 points. Each step gives "scroll", "stay" while following, or "read".
  private func decisions(_ steps: (offset: Double, visible: Double, content: Double)...) -> [String] {
    var follower = TailFollower()
    follower.move(to: .init(offset: 600, visibleHeight: 400, contentHeight: 1000))
    return steps.map { step in
      let scrolls = follower.move(
        to: .init(offset: step.offset, visibleHeight: step.visible, contentHeight: step.content))
      return scrolls ? "scroll" : follower.isFollowing ? "stay" : "read"
    }
  }

  @Test func itOpensAtTheEnd() {
    var follower = TailFollower()
    let scrolls = follower.move(to: .init(offset: 0, visibleHeight: 400, contentHeight: 1000))
    #expect(scrolls)
  }

  @Test func itFollowsAnyGrowthAndAKeyboard() {
    #expect(decisions((600, 400, 3000), (2600, 400, 3000), (2600, 200, 3000)) == ["scroll", "stay", "scroll"])
  }

  @Test func aSmallMoveUpEndsTheFollowingEvenWhileTextArrives() {
    #expect(decisions((595, 400, 1020), (595, 400, 1040)) == ["read", "read"])
  }

  @Test func comingDownNearTheEndFollowsAgain() {
    #expect(
      decisions((100, 400, 1000), (300, 400, 1000), (570, 400, 1000), (570, 400, 1020)) == [
        "read", "read", "stay", "scroll",
      ])
  }

  @Test func neitherABounceNorContentThatShrinksEndsIt() {
    #expect(decisions((650, 400, 1000), (600, 400, 1000), (500, 400, 920)) == ["stay", "stay", "scroll"])
  }
}
