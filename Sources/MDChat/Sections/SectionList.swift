import MDRender
import StreamMarkdown

/// The sections of a reply's parts, with and without reasoning. A snapshot shares them, whichever are still open.
struct SectionList: Sendable {
  private var all = SharedList<Section>()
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
    guard let section else { return places.append(nil) }
    let isAnswer = section.role != .aside
    places.append((all.endIndex, isAnswer ? answers.endIndex : nil))
    all.seal()
    all.append(open: section)
    guard isAnswer else { return }
    answers.seal()
    answers.append(open: section)
  }

  /// - Parameter open: The newest version of the section of the text that is growing.
  @inline(__always) func list(showsReasoning: Bool, open: Section?) -> SharedList<Section> {
    var list = showsReasoning ? all : answers
    if let open, let place = places[open.id], let index = showsReasoning ? place.all : place.answers {
      list.change(at: index) { $0 = open }
    }
    return list
  }
}
