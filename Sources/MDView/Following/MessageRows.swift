import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// Follows one message, and keeps its rows in a store: those of each part, and then its sources and its status.
struct MessageRows: Sendable {
  /// Tells a later version of a message from another message.
  enum Key: Equatable {
    case reply(lineage: UInt64)
    case prompt(Conversation.Prompt)
    case stream(id: String)
    case blocks
  }

  private struct Part {
    var count = 0
    /// Set while it is a text that grows.
    var text: Boxed<TextRows>?
    var sectionID: Section.ID?
    var isCompleteText = false
  }

  private static let footerID = -1

  let key: Key
  private(set) var count = 0
  /// The work of the drivers whose text is complete.
  private var pastWork = 0
  let id: String
  private let options: Boxed<Presentation.Options>
  private var parts: [Part] = []
  private var footerCount = 0
  private var seen: (revision: Int, changeCount: Int, status: Reply.Status?, isFinal: Bool) = (0, 0, nil, false)

  init(key: Key, id: String, options: Boxed<Presentation.Options>) {
    self.key = key
    self.id = id
    self.options = options
  }

  var work: Int { parts.reduce(pastWork) { $0 + ($1.text?.wrappedValue.work ?? 0) } }

  /// - Parameter start: The index of its first row in the store.
  mutating func update(to reply: Reply, showsStatus: Bool, in store: inout RowStore, at start: Int) {
    let hasChanged = reply.partRevision != seen.revision
    if hasChanged {
      for part in reply.changedParts.dropFirst(max(0, seen.changeCount - 1)) where part < parts.count {
        update(part: part, of: reply, in: &store, at: start)
      }
      seen.revision = reply.partRevision
      seen.changeCount = reply.changedParts.endIndex
    }
    if let part = reply.openPart, part < parts.count {
      let isTaken = !hasChanged && reply.offerGrowth { take($0, inPart: part, in: &store, at: start) }
      if !isTaken { update(part: part, of: reply, in: &store, at: start) }
    }
    while parts.count < reply.partCount {
      parts.append(Part())
      update(part: parts.count - 1, of: reply, in: &store, at: start)
    }
    let status = showsStatus ? reply.status : nil
    let maySourcesDiffer = reply.isFinal != seen.isFinal || (hasChanged && reply.isFinal)
    guard status != seen.status || maySourcesDiffer else { return }
    seen.status = status
    seen.isFinal = reply.isFinal
    let maker = PartRowMaker(id: Row.ID(message: id, part: Self.footerID), options: options.wrappedValue)
    let footer =
      maker.rows(of: reply.isFinal ? reply.sources : []) + (status.map { [maker.row(of: $0, reply.failure)] } ?? [])
    store.replace(start + count - footerCount..<start + count, with: footer)
    count += footer.count - footerCount
    footerCount = footer.count
  }

  /// Lets go of the rows that will not change, and has the reply let go of what they show.
  mutating func release(_ reply: inout Reply, in store: inout RowStore) {
    reply.releaseCompleteParts()
    guard let part = reply.openPart, parts[part].text?.wrappedValue.isDueForRelease == true else { return }
    guard let section = reply.text(ofPart: part) else { return }
    let first = firstRow(ofPart: part)
    guard let (written, newCount) = parts[part].text?.wrappedValue.release(consume section, in: &store, at: first)
    else {
      return
    }
    count += newCount - parts[part].count
    parts[part].count = newCount
    reply.release(written)
  }

  /// For a message that is one text.
  mutating func update(to section: Section, in store: inout RowStore, at start: Int) {
    if parts.isEmpty { parts.append(Part()) }
    if parts[0].sectionID != section.id { startText(of: section, by: .model, inPart: 0) }
    update(part: 0, to: section, in: &store, at: start)
  }

  mutating func show(_ prompt: Conversation.Prompt, in store: inout RowStore, at start: Int) {
    guard count == 0 else { return }
    let maker = PartRowMaker(id: Row.ID(message: id, part: 0), options: options.wrappedValue)
    store.replace(start..<start, with: [maker.row(of: prompt)])
    count = 1
  }

  /// The index of a part's first row, among those of the message.
  @inline(__always) private func firstRow(ofPart part: Int) -> Int {
    count - footerCount - (part..<parts.count).reduce(0) { $0 + parts[$1].count }
  }

  private mutating func take(_ frame: GrowthFrame, inPart part: Int, in store: inout RowStore, at start: Int) -> Bool {
    guard parts[part].sectionID == frame.sectionID else { return false }
    let first = start + firstRow(ofPart: part)
    return parts[part].text?.wrappedValue.take(frame.growth, in: &store, at: first) ?? false
  }

  private mutating func update(part: Int, of reply: Reply, in store: inout RowStore, at start: Int) {
    let first = start + firstRow(ofPart: part)
    if part != reply.openPart, reply.closedPart(part)?.isEmptied == true {
      let removedCount = store.release(first..<first + parts[part].count)
      count -= removedCount
      parts[part].count -= removedCount
      return
    }
    if let section = reply.text(ofPart: part) {
      guard section.role != .aside || options.wrappedValue.showsReasoning else { return }
      if parts[part].sectionID != section.id {
        startText(of: section, by: reply.author(ofPart: part) ?? .model, inPart: part)
      }
      return update(part: part, to: section, in: &store, at: first)
    }
    let maker = PartRowMaker(id: Row.ID(message: id, part: part), options: options.wrappedValue)
    let rows = reply.closedPart(part).flatMap(maker.row(of:)).map { [$0] } ?? []
    store.replace(first..<first + parts[part].count, with: rows)
    count += rows.count - parts[part].count
    parts[part] = Part(count: rows.count)
  }

  private mutating func startText(of section: Section, by author: Reply.Author, inPart part: Int) {
    guard !parts[part].isCompleteText else { return }
    let writer = writer(ofPart: part, role: section.role, author: author)
    parts[part].text = Boxed(wrappedValue: TextRows(writer: writer, options: options, replacing: parts[part].count))
    parts[part].sectionID = section.id
  }

  private mutating func update(part: Int, to section: Section, in store: inout RowStore, at first: Int) {
    let oldCount = parts[part].count
    guard let newCount = parts[part].text?.wrappedValue.update(to: section, in: &store, at: first) else { return }
    count += newCount - oldCount
    parts[part].count = newCount
    guard section.isComplete, let text = parts[part].text, text.wrappedValue.isComplete else { return }
    pastWork += text.wrappedValue.work
    parts[part] = Part(count: newCount, isCompleteText: true)
  }

  private func writer(ofPart part: Int, role: Section.Role, author: Reply.Author) -> RowWriter {
    let translate = options.wrappedValue.translate
    let frame: (Container.Kind, String?)? =
      switch author {
      case _ where role == .aside: (.reasoning, translate(.reasoning))
      case .agent(let name): (.author(author), translate(.agent(name: name)).withVisibleControls)
      case .system, .subagent: (.author(author), nil)
      case .model: nil
      }
    return RowWriter(partID: Row.ID(message: id, part: part), frame: frame, options: options)
  }
}
