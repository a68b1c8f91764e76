import MDBytes

enum VisibleDefinitions {
  /// The lines of a paragraph that define a link. `[User]: Hello` does not: its target is no address.
  static func lines(in text: ArraySlice<UInt8>) -> [[UInt8]] {
    guard text.holds("]"), text.contains(text: "]:") else { return [] }
    return text.split(separator: .newline).compactMap { line in
      let line = line.drop(while: \.isSpaceOrTab)
      let close = LinkLabel.end(openedAt: line.startIndex, in: line)
      guard line.has("[", at: line.startIndex), !line.has("[^", at: line.startIndex), line.has("]:", at: close) else {
        return nil
      }
      let target = line[(close + 2)...].drop(while: \.isSpaceOrTab).prefix { !$0.isSpaceOrTab }
      return target.contains { $0.isAny(of: "/:#") } ? Array(line) + [.newline] : nil
    }
  }
}
