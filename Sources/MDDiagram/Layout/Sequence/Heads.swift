/// The boxes that name the participants of a sequence diagram.
struct Heads {
  enum Arrangement {
    case inOneRow
    /// Every second box stands further out, and its lifeline passes between its neighbours.
    case staggered
    /// The boxes hold letters, and a key gives the names.
    case lettered
  }

  /// A box of one letter, and a blank.
  private static let letterPitch = 6

  let cards: [Card]
  let key: TextBlock
  private let isStaggered: Bool
  private let isPicture: Bool

  init(of participants: [Conversation.Participant], metrics: Metrics) {
    let isLettered = metrics.heads == .lettered
    let letters = participants.indices.map { Self.letter(at: $0) }
    cards = zip(participants, letters).map { participant, letter in
      let label = isLettered ? Label(lines: [letter]) : participant.label
      let node = Graph.Node(label: label, shape: participant.isActor ? .stadium : .rectangle)
      return Card(node, metrics: metrics.wrapping(at: min(metrics.wrap, 24)))
    }
    let room = metrics.room ?? Metrics.unbounded
    let entries = zip(participants, letters).map { $1 + ": " + $0.label.lines.joined(separator: " ") }
    key = isLettered ? metrics.breaking(at: room - 2).list(Label(lines: entries), wrap: room - 2) : TextBlock()
    isStaggered = isLettered ? cards.count * Self.letterPitch > room : metrics.heads == .staggered
    isPicture = metrics.isPicture
  }

  /// The rows between a box and the messages.
  func distance(of index: Int) -> Int {
    guard isFar(index) else { return 0 }
    return cards.indices.filter { !isFar($0) }.reduce(0) { max($0, cards[$1].size.height) }
  }

  /// The nearest heads end in row 0.
  func rect(of index: Int, at column: Int) -> Rect {
    let size = cards[index].size
    let width = size.width | (isPicture ? 1 : 0)
    return Rect(
      x: column - (width - 1) / 2, y: 1 - size.height - distance(of: index), width: width, height: size.height)
  }

  /// The least distance between two lifelines, with this many sides of frames between them.
  func distance(from first: Int, to second: Int, frames: Int) -> Int {
    let after = cards[first].size.width / 2
    let before = (cards[second].size.width - 1) / 2
    let canOverlap = frames == 0 && isFar(first) != isFar(second)
    guard canOverlap else { return after + before + 2 + 2 * frames }
    return (isFar(first) ? before : after) + 2
  }

  private func isFar(_ index: Int) -> Bool { isStaggered && !index.isMultiple(of: 2) }

  /// `A` to `Z`, and then `a` to `z`.
  private static func letter(at index: Int) -> String {
    String(Unicode.Scalar(UInt8(index < 26 ? 0x41 + index : 0x61 + index - 26)))
  }
}
