import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// Follows one message, and keeps its rows: those of each part, and then its sources and its status.
struct MessageRows: Weighted {
  /// Tells a later version of a message from another message.
  enum Key: Equatable {
    case reply(lineage: UInt64)
    case prompt
    case stream(id: String)
  }

  private struct Part {
    var count = 0
    /// Set while it is a text that grows.
    var text: Boxed<TextRows>?
    var sectionID: Section.ID?
    var isCompleteText = false
  }

  /// What the rows after a reply's parts say.
  struct Footer: Equatable {
    var status: Reply.Status?
    var failure: WireEvent.Failure?
    /// Set if the model was stopped before it was done.
    var stop: WireEvent.FinishReason?
    var version: Conversation.Version?
    var isFinal = false
  }

  private static let footerID = -1

  let key: Key?
  let id: String
  /// Whether it is all that is shown, and no part of a conversation.
  let isAlone: Bool
  var store = RowStore()
  /// The work of the drivers whose text is complete, and one for each look at it in a conversation.
  private var pastWork = 0
  private let options: Boxed<Presentation.Options>
  private var parts: [Part] = []
  private var footerCount = 0
  private var seen = (revision: 0, changeCount: 0)
  private var receivedCount = 0
  private var footer = Boxed(wrappedValue: Footer())

  init(key: Key?, id: String, isAlone: Bool = false, options: Boxed<Presentation.Options>) {
    self.key = key
    self.id = id
    self.isAlone = isAlone
    self.options = options
  }

  var weight: Extent { Extent(rowCount: count, length: store.textOffset(ofRow: count)) }
  var work: Int { parts.reduce(pastWork) { $0 + ($1.text?.wrappedValue.work ?? 0) } }

  private var count: Int { store.rows.endIndex }

  /// Nil, with no change, unless it is all that is shown and the key is its own.
  @inline(__always) mutating func updateAlone(key: Key?, _ update: (inout MessageRows) -> Void) -> Presentation.Changes?
  {
    guard isAlone, key != nil, key == self.key else { return nil }
    store.startUpdate()
    update(&self)
    return store.finishUpdate()
  }

  /// Makes all its rows anew, and notes only those that differ.
  mutating func renew(key: Key?, isAlone: Bool, _ update: (inout MessageRows) -> Void) {
    var fresh = MessageRows(key: key, id: id, isAlone: isAlone, options: options)
    update(&fresh)
    store.replace(store.rows.indices, with: Array(fresh.store.rows))
    fresh.store.changes = store.takeChanges()
    self = fresh
  }

  mutating func update(to entry: Conversation.Entry, version: Conversation.Version?) {
    pastWork += 1
    switch entry.message {
    case .user(let prompt): store.replace(store.rows.indices, with: maker(ofPart: 0).rows(of: prompt, version: version))
    case .reply(let reply):
      // A host may put back an earlier copy of a reply.
      let isEarlier = reply.partRevision < seen.revision || reply.receivedCount < receivedCount
      guard !isEarlier else { return renew(key: key, isAlone: false) { $0.update(to: entry, version: version) } }
      receivedCount = reply.receivedCount
      var footer = Footer(of: reply)
      footer.version = version
      if let attempt = entry.attempt { (footer.status, footer.failure) = (attempt.status, attempt.failure) }
      update(to: footer, of: reply, havePartsChanged: updateParts(to: reply))
    }
  }

  mutating func update(to reply: Reply) {
    let havePartsChanged = updateParts(to: reply)
    let shown = options.wrappedValue.status
    guard shown == .always || reply.isFinal || footer.wrappedValue.isFinal else { return }
    var footer = Footer(of: reply)
    let isTrouble = footer.failure != nil || footer.stop != nil
    if shown == .never || (shown == .trouble && !isTrouble) { footer.status = nil }
    update(to: footer, of: reply, havePartsChanged: havePartsChanged)
  }

  private mutating func update(to new: Footer, of reply: Reply, havePartsChanged: Bool) {
    guard new != footer.wrappedValue || (havePartsChanged && reply.isFinal) else { return }
    footer.wrappedValue = new
    let maker = maker(ofPart: Self.footerID)
    let sources = maker.rows(of: reply.isFinal ? reply.sources : [])
    let status = maker.row(of: new, timestamp: reply.timestamp).map { [$0] } ?? []
    // The status keeps its row when the sources come before it.
    let sourcesEnd = count - (store.rows.last?.content.role == .status ? 1 : 0)
    let sourcesStart = count - footerCount
    store.replace(sourcesStart..<sourcesEnd, with: sources)
    store.replace(sourcesStart + sources.count..<count, with: status)
    footerCount = sources.count + status.count
  }

  private func maker(ofPart part: Int) -> PartRowMaker {
    PartRowMaker(id: Row.ID(message: id, part: part), options: options.wrappedValue)
  }

  /// Returns whether any but the open one has changed.
  @inline(__always) private mutating func updateParts(to reply: Reply) -> Bool {
    let hasChanged = reply.partRevision != seen.revision
    if hasChanged {
      for part in reply.changedParts.dropFirst(max(0, seen.changeCount - 1)) where part < parts.count {
        update(part: part, of: reply)
      }
      seen.revision = reply.partRevision
      seen.changeCount = reply.changedParts.endIndex
    }
    if let part = reply.openPart, part < parts.count {
      let isTaken = !hasChanged && reply.offerGrowth { take($0, inPart: part) }
      if !isTaken { update(part: part, of: reply) }
    }
    while parts.count < reply.partCount {
      parts.append(Part())
      update(part: parts.count - 1, of: reply)
    }
    return hasChanged
  }

  /// Lets go of the rows that will not change, and has the reply let go of what they show.
  mutating func release(_ reply: inout Reply) {
    reply.releaseCompleteParts()
    guard let part = reply.openPart, parts[part].text?.wrappedValue.isDueForRelease == true else { return }
    guard let section = reply.text(ofPart: part) else { return }
    let first = firstRow(ofPart: part)
    guard let (written, newCount) = parts[part].text?.wrappedValue.release(consume section, in: &store, at: first)
    else {
      return
    }
    parts[part].count = newCount
    reply.release(written)
  }

  /// For a message that is one text.
  mutating func update(to section: Section) {
    if parts.isEmpty { parts.append(Part()) }
    if parts[0].sectionID != section.id { startText(of: section, by: .model, inPart: 0) }
    update(part: 0, to: section, at: 0)
  }

  /// The index of a part's first row, among those of the message.
  @inline(__always) private func firstRow(ofPart part: Int) -> Int {
    count - footerCount - (part..<parts.count).reduce(0) { $0 + parts[$1].count }
  }

  private mutating func take(_ frame: GrowthFrame, inPart part: Int) -> Bool {
    guard parts[part].sectionID == frame.sectionID else { return false }
    let first = firstRow(ofPart: part)
    return parts[part].text?.wrappedValue.take(frame.growth, in: &store, at: first) ?? false
  }

  private mutating func update(part: Int, of reply: Reply) {
    let first = firstRow(ofPart: part)
    if part != reply.openPart, reply.closedPart(part)?.isEmptied == true {
      let removedCount = store.release(first..<first + parts[part].count)
      parts[part].count -= removedCount
      return
    }
    if let section = reply.text(ofPart: part) {
      guard section.role != .aside || options.wrappedValue.showsReasoning else { return }
      if parts[part].sectionID != section.id {
        startText(of: section, by: reply.author(ofPart: part) ?? .model, inPart: part)
      }
      return update(part: part, to: section, at: first)
    }
    let rows = reply.closedPart(part).flatMap(maker(ofPart: part).row(of:)).map { [$0] } ?? []
    store.replace(first..<first + parts[part].count, with: rows)
    parts[part] = Part(count: rows.count)
  }

  private mutating func startText(of section: Section, by author: Reply.Author, inPart part: Int) {
    guard !parts[part].isCompleteText else { return }
    let writer = writer(ofPart: part, role: section.role, author: author)
    parts[part].text = Boxed(wrappedValue: TextRows(writer: writer, options: options, replacing: parts[part].count))
    parts[part].sectionID = section.id
  }

  private mutating func update(part: Int, to section: Section, at first: Int) {
    guard let newCount = parts[part].text?.wrappedValue.update(to: section, in: &store, at: first) else { return }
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

extension MessageRows.Footer {
  fileprivate init(of reply: Reply) {
    self.init(status: reply.status, failure: reply.failure, isFinal: reply.isFinal)
    if reply.isFinal, reply.isCutShort { stop = reply.finishReason }
  }
}
