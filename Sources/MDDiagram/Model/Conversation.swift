/// A sequence diagram.
struct Conversation {
  struct Participant {
    var label: Label
    var isActor = false
  }

  /// Neighbouring participants in one frame.
  struct Team {
    var label: Label
    var members: Range<Int>
  }

  struct Message {
    var source: Int
    var target: Int
    var label: Label
    var stroke: Stroke
    var tail: Marker
    var head: Marker
  }

  enum NotePlace {
    case left(of: Int)
    case right(of: Int)
    case over(ClosedRange<Int>)
  }

  enum Step {
    case message(Message)
    case note(Label, NotePlace)
    case activate(Int)
    case deactivate(Int)
    /// Starts a block, such as a loop. Each has its `close`.
    case open(Label)
    case divide(Label)
    case close
  }

  var participants: [Participant] = []
  var teams: [Team] = []
  var steps: [Step] = []

  /// How deep its blocks nest.
  var depth: Int {
    var depth = 0
    var deepest = 0
    for step in steps {
      if case .open = step { depth += 1 }
      if case .close = step { depth -= 1 }
      deepest = max(deepest, depth)
    }
    return deepest
  }
}
