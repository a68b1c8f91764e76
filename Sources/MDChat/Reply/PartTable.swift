import StreamMarkdown

/// The parts of a reply by id, and a log of their changes, from which a view learns what to look at.
struct PartTable: RandomAccessCollection, Sendable {
  /// The id of each part that has changed since it was added. One that changes twice in a row is listed once.
  private(set) var changes = SharedList<Int>()
  /// It counts every change, and every addition.
  private(set) var revision = 0
  private var parts = SharedList<Reply.Part?>()

  var startIndex: Int { 0 }
  private(set) var endIndex = 0

  /// That of a model that has no text open.
  var status: Reply.Status {
    if case .reasoning = last??.content { return .thinking }
    return contains { $0 != nil } ? .generating : .waiting
  }

  subscript(id: Int) -> Reply.Part? {
    get { parts[id] }
    set {
      parts.change(at: id) { $0 = newValue }
      revision += 1
      if changes.last != id { changes.appendSealed(id) }
    }
  }

  mutating func append(_ part: Reply.Part?) {
    parts.append(open: part)
    endIndex += 1
    revision += 1
  }
}
