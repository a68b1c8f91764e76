import MDRender
import StreamMarkdown

/// The sections of a reply's parts, with and without reasoning. A snapshot shares them, whichever are still open.
struct SectionList: Sendable {
  /// Shared by all the sections that have been emptied.
  private static let emptied = Section(blocks: [], role: .note)
  private static let emptiedStepLine = {
    var section = Section(blocks: [Block()], role: .note)
    section.step = .done
    return section
  }()

  /// It counts every change. The open text grows without one.
  private(set) var revision = 0
  private var all = SharedList<Section>() { didSet { revision += 1 } }
  private var answers = SharedList<Section>()
  /// For each part that has a section, where that stands in each list.
  private var places: [(all: Int, answers: Int?)?] = []

  /// The section of a part. One that has none cannot be given one.
  subscript(part: Int) -> Section? {
    get { places[part].map { all[$0.all] } }
    set {
      guard let section = newValue, let place = places[part] else { return }
      all.change(at: place.all) { $0 = section }
      if let index = place.answers { answers.change(at: index) { $0 = section } }
    }
  }

  /// Adds the section of the next part.
  mutating func append(_ section: Section?) {
    places.append(section.map { place($0) })
    revision += 1
  }

  /// Adds a section that belongs to no part.
  mutating func appendNote(_ section: Section) {
    _ = place(section)
  }

  /// Gives a part a new section, after all the others. Its old one stays.
  mutating func move(part: Int, to section: Section) {
    places[part] = place(section)
  }

  /// Drops the blocks of a section that has been shown.
  mutating func empty(part: Int) {
    guard let old = self[part] else { return }
    // Whether a call took one line decides the gap after it.
    self[part] = old.isStepLine ? Self.emptiedStepLine : Self.emptied
  }

  /// An id for the next section that no part has, and neither have the sources.
  var spareID: Int { -2 - all.endIndex }

  private mutating func place(_ section: Section) -> (all: Int, answers: Int?) {
    all.seal()
    all.append(open: section)
    guard section.role != .aside else { return (all.endIndex - 1, nil) }
    answers.seal()
    answers.append(open: section)
    return (all.endIndex - 1, answers.endIndex - 1)
  }

  @inline(__always) func list(showsReasoning: Bool) -> SharedList<Section> { showsReasoning ? all : answers }

  /// Where the section of a part stands in that list.
  @inline(__always) func index(ofPart part: Int, showsReasoning: Bool) -> Int? {
    showsReasoning ? places[part]?.all : places[part]?.answers
  }
}
