import StreamMarkdown

extension Inline.Link {
  /// Whether printing the address after the label would add nothing.
  package var showsItsAddress: Bool {
    let label = content.map { $0.plainText }.joined()
    return isCitation || destination.isEmpty || ["", "http://", "mailto:"].contains { destination == $0 + label }
  }

  /// The address, less the payload of a `data:` image, which no reader can use.
  package var shortDestination: String {
    guard destination.hasPrefix("data:image/"), let comma = destination.firstIndex(of: ",") else { return destination }
    return destination[...comma] + "…"
  }
}
