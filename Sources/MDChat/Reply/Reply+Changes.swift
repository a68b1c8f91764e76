import MDRender
import StreamMarkdown

/// What a view needs to follow a reply at the cost of what has changed.
extension Reply {
  /// The next part's id.
  package var partCount: Int { list.parts.endIndex }

  /// The ids of the parts that have changed, oldest first. The last may have changed again since it was listed.
  package var changedParts: SharedList<Int> { list.parts.changes }

  /// It stays the same while only the open part grows.
  package var partRevision: Int { list.parts.revision }

  /// The part that text is being added to. It is not listed among those that change.
  package var openPart: Int? { list.open?.index }

  /// Nil for the open part, and for one that was withdrawn.
  package func closedPart(_ id: Int) -> Part? { list.parts[id] }

  package func author(ofPart id: Int) -> Author? { id == openPart ? list.open?.author : list.parts[id]?.author }

  /// Nil unless the part is text or reasoning.
  package func text(ofPart id: Int) -> Section? {
    if let open = list.open, open.index == id { open.section } else { text(ofClosedPart: id) }
  }

  @inline(never) private func text(ofClosedPart id: Int) -> Section? {
    switch list.parts[id]?.content {
    case .reasoning(let markdown) where list.sections[id]?.role == .note:
      // It was printed as the answer, and has no section so that it is not printed twice. A view has taken it back.
      return Section(blocks: Array(markdown.blocks), role: .aside)
    case .text, .reasoning: return list.sections[id]
    default: return nil
    }
  }
}
