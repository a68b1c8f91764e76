/// Lays out a sequence diagram from the top, a step at a time.
struct SequenceLayout {
  private struct Heading {
    let label: TextBlock
    let row: Int
  }

  /// A block that is not closed yet. Its width is known only when all that it holds is placed.
  private struct Block {
    var headings: [Heading]
    var content = Rect()
  }

  private struct Activity {
    var depth = 0
    /// The rows at which the lifeline changes between idle and active.
    var changes: [Int] = []
  }

  /// A longer diagram repeats its participants at the bottom.
  private static let rowsInView = 16

  private let metrics: Metrics
  private let columns: [Int]
  private var scene = Scene()
  /// The first free row.
  private var row = 1
  private var lastArrowRow = 1
  private var blocks: [Block] = []
  private var activities: [Activity]

  /// Nil unless it is the narrow form.
  private var margins: Margins? { metrics.room.map { Margins(room: $0, depth: blocks.count) } }

  static func scene(of conversation: Conversation, metrics: Metrics) -> Scene {
    let heads = Heads(of: conversation.participants, metrics: metrics)
    let columns = Lifelines(of: conversation, heads: heads, metrics: metrics).columns
    var layout = SequenceLayout(metrics: metrics, columns: columns, activities: columns.map { _ in Activity() })
    let rects = columns.indices.map { heads.rect(of: $0, at: columns[$0]) }
    for team in conversation.teams { layout.add(team, around: rects) }
    for step in conversation.steps { layout.add(step) }
    for index in columns.indices { layout.addParticipant(index, head: heads.cards[index], in: rects[index]) }
    layout.add(key: heads.key)
    return layout.scene
  }

  private mutating func add(key: TextBlock) {
    let origin = Cell(x: scene.bounds.x, y: scene.bounds.y - key.size.height - 1)
    scene.add(key, in: Rect(origin: origin, size: key.size), isCentered: false)
  }

  private mutating func add(_ team: Conversation.Team, around heads: [Rect]) {
    let members = heads[team.members].reduce(Rect()) { $0.union($1) }
    let title = metrics.block(team.label)
    let titleRect = Rect(origin: Cell(x: members.x, y: members.y - title.size.height), size: title.size)
    scene.add(title, in: titleRect, isCentered: false)
    scene.boxes.append(Scene.Box(rect: members.union(titleRect).padded(x: 2, y: 1), shape: .frame))
    row = 2
  }

  private mutating func addParticipant(_ index: Int, head: Card, in rect: Rect) {
    head.add(to: &scene, in: rect)
    let hasFoot = row > Self.rowsInView
    let end = hasFoot ? row + 1 - rect.maxY : row
    if hasFoot { head.add(to: &scene, in: rect.moved(by: Cell(x: 0, y: end - rect.y))) }
    let column = columns[index]
    scene.lines.append(Scene.Line(points: [Cell(x: column, y: rect.maxY), Cell(x: column, y: end)], isGuide: true))
    let changes = activities[index].changes + [row]
    for start in stride(from: 0, to: changes.count - 1, by: 2) where changes[start] < changes[start + 1] {
      let points = changes[start...start + 1].map { Cell(x: column, y: $0) }
      scene.lines.append(Scene.Line(points: points, stroke: .thick, isGuide: true))
    }
  }

  private mutating func add(_ step: Conversation.Step) {
    switch step {
    case .message(let message): add(message)
    case .note(let label, let place): addNote(label, at: place)
    case .activate(let index):
      activities[index].depth += 1
      if activities[index].depth == 1 { activities[index].changes.append(lastArrowRow) }
    case .deactivate(let index):
      if activities[index].depth == 1 { activities[index].changes.append(row - 1) }
      activities[index].depth = max(activities[index].depth - 1, 0)
    case .open(let label): blocks.append(Block(headings: [takeHeading(label)]))
    case .divide(let label):
      let heading = takeHeading(label)
      blocks[blocks.count - 1].headings.append(heading)
    case .close: close(blocks.removeLast())
    }
  }

  private mutating func add(_ message: Conversation.Message) {
    let from = columns[message.source]
    let to = columns[message.target]
    let narrow = margins?.metrics(metrics, wrap: max(abs(to - from) - 3, Margins.messageWrap), padding: 3)
    let label = (narrow ?? Lifelines.metrics(for: message, from: metrics)).block(message.label)
    // A picture has room to set each message apart from the one before.
    if metrics.isPicture { row += 1 }
    let labelRect = rect(of: label, above: message)
    scene.add(label, in: labelRect, isCentered: from != to || margins != nil, isOnLines: true)
    row += max(label.size.height, metrics.isPicture ? 0 : 1)
    var points = [Cell(x: from, y: row)]
    if from == to {
      points += [Cell(x: from + 4, y: row), Cell(x: from + 4, y: row + 1)]
      row += 1
    }
    points.append(Cell(x: to, y: row))
    scene.lines.append(Scene.Line(points: points, stroke: message.stroke, tail: message.tail, head: message.head))
    hold(Rect(from: points[0], to: points[1]).union(labelRect))
    lastArrowRow = row
    row += 1
  }

  /// A label keeps clear of the lifelines that its message passes, if there is a gap wide enough.
  private func rect(of label: TextBlock, above message: Conversation.Message) -> Rect {
    var rect = Rect(origin: Cell(x: columns[message.source] + 2, y: row), size: label.size)
    if label.isEmpty { return rect }
    if message.source == message.target { return margins?.confine(rect.padded(x: 1, y: 0)) ?? rect }
    let step = message.source < message.target ? 1 : -1
    let gaps = stride(from: message.source, to: message.target, by: step).map { (columns[$0], columns[$0 + step]) }
    let whole = (columns[message.source], columns[message.target])
    let (from, to) = gaps.first { abs($0.1 - $0.0) >= rect.width + 3 } ?? whole
    rect.x = min(from, to) + (abs(to - from) + 1 - rect.width) / 2
    let padded = rect.padded(x: 1, y: 0)
    return margins?.confine(padded) ?? padded
  }

  private mutating func addNote(_ label: Label, at place: Conversation.NotePlace) {
    let span = span(ofNoteAt: place)
    let narrow = margins?.metrics(metrics, wrap: max(span, Margins.noteWrap), padding: 4)
    let card = Card(note: label, metrics: narrow ?? Lifelines.metrics(forNoteAt: place, from: metrics))
    var rect = Rect(origin: Cell(x: 0, y: row), size: card.size)
    switch place {
    case .left(let index): rect.x = columns[index] - 1 - rect.width
    case .right(let index): rect.x = columns[index] + 2
    case .over(let covered):
      rect.width = max(rect.width, span + 4)
      rect.x = columns[covered.lowerBound] - (rect.width - span) / 2
    }
    rect = margins?.confine(rect) ?? rect
    card.add(to: &scene, in: rect)
    hold(rect)
    row += rect.height
  }

  /// The columns from the first lifeline that a note covers to the last.
  private func span(ofNoteAt place: Conversation.NotePlace) -> Int {
    guard case .over(let covered) = place else { return 0 }
    return columns[covered.upperBound] - columns[covered.lowerBound] + 1
  }

  private mutating func takeHeading(_ label: Label) -> Heading {
    let wrapping = margins?.metrics(metrics, padding: 8) ?? metrics.wrapping(at: max(metrics.wrap, 24))
    let heading = Heading(label: wrapping.block(label), row: row + (metrics.isPicture ? 1 : 0))
    row = heading.row + heading.label.size.height
    return heading
  }

  private mutating func hold(_ rect: Rect) {
    guard let block = blocks.last else { return }
    blocks[blocks.count - 1].content = block.content.union(rect)
  }

  private mutating func close(_ block: Block) {
    let content = block.content.isEmpty ? Rect(x: columns[0], y: row, width: 1, height: 1) : block.content
    let leastWidth = block.headings.reduce(0) { max($0, $1.label.size.width + 6) }
    var left = content.x - 2
    if let margins { left = min(left, margins.columns.upperBound - leastWidth) }
    while isByLifeline(left) { left -= 1 }
    var right = max(content.maxX + 2, left + leastWidth - 1)
    while isByLifeline(right) { right += 1 }
    let frame = Rect(from: Cell(x: left, y: block.headings[0].row), to: Cell(x: right, y: row))
    scene.lines.append(Scene.Line(points: frame.corners + [frame.corners[0]], isGuide: true))
    for heading in block.headings {
      let rect = Rect(origin: Cell(x: left + 3, y: heading.row), size: heading.label.size)
      scene.add(heading.label, in: rect.padded(x: 1, y: 0), isOnLines: true)
      guard heading.row > frame.y else { continue }
      let ends = [Cell(x: left, y: heading.row), Cell(x: right, y: heading.row)]
      scene.lines.append(Scene.Line(points: ends, stroke: .dotted, isGuide: true))
    }
    hold(frame)
    row += 1
  }

  private func isByLifeline(_ column: Int) -> Bool {
    columns.contains { abs($0 - column) < 2 }
  }
}
