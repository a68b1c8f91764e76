import Observation

/// The rows that a view draws as one: a code block, a table, a quote, an item of a list, a bubble, or a row by itself.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
public final class RowGroup: Identifiable {
  /// A row, or a container with all that it holds.
  public struct Node: Identifiable {
    /// What a node is.
    public enum Content {
      case row(PresentationModel.Item)
      /// Lists and the sources are left out: their items stand in their place.
      case container(Presentation.Container.Kind, [Node])
    }

    /// Unique among its siblings.
    public let id: Presentation.Row.ID
    /// That of its first row. Within a container, the first node needs none.
    public let spacing: Presentation.Spacing
    /// The direction of its first row, which says on which side a bar or a marker belongs.
    public let isRightToLeft: Bool
    /// What it is.
    public let content: Content

    /// Its rows, at any depth.
    public var items: [PresentationModel.Item] {
      switch content {
      case .row(let item): [item]
      case .container(_, let children): children.flatMap(\.items)
      }
    }
  }

  struct Member {
    let item: PresentationModel.Item
    let placement: Placement

    func id(atDepth depth: Int) -> Row.ID { placement.frames.dropFirst(depth).first?.id ?? item.id }
  }

  /// That of its outermost container, or of its only row.
  nonisolated public let id: Presentation.Row.ID
  /// Never empty.
  var members: [Member]
  /// Whether a view can have seen it.
  @ObservationIgnored var isListed = false

  init(_ members: ArraySlice<Member>) {
    id = members[members.startIndex].id(atDepth: 0)
    self.members = Array(members)
  }

  /// Its rows within their containers. A view that asks is not drawn again for a word, only when a row comes or goes.
  ///
  /// - Complexity: O(the number of its rows).
  public var root: Node { Self.node(of: members[...], atDepth: 0) }

  /// Parts some members where the container at a depth changes.
  static func stretches(of members: ArraySlice<Member>, atDepth depth: Int) -> [ArraySlice<Member>] {
    var rest = members
    var stretches: [ArraySlice<Member>] = []
    while let id = rest.first?.id(atDepth: depth) {
      let stretch = rest.prefix { $0.id(atDepth: depth) == id }
      stretches.append(stretch)
      rest = rest.dropFirst(stretch.count)
    }
    return stretches
  }

  private static func node(of members: ArraySlice<Member>, atDepth depth: Int) -> Node {
    let first = members[members.startIndex]
    let container = first.placement.frames.dropFirst(depth).first.map { frame in
      let children = stretches(of: members, atDepth: depth + 1).map { node(of: $0, atDepth: depth + 1) }
      return Node.Content.container(frame.kind, children)
    }
    return Node(
      id: first.id(atDepth: depth), spacing: first.placement.spacing, isRightToLeft: first.placement.isRightToLeft,
      content: container ?? .row(first.item))
  }
}
