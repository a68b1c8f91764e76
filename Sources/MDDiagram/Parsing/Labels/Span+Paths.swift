import MDBytes

extension Span {
  /// A folder's name has few spaces.
  private static let spacesInName = 2

  /// The words that are part of a Windows path, in which `\n` may start a name.
  var windowsPaths: [Range<Int>] {
    guard contains(text: "\\") else { return [] }
    var paths: [Range<Int>] = []
    var spacesLeft = 0
    for word in split(whereSeparator: { $0.isWhitespace || $0.isAny(of: "<>") }) {
      let continuesPath = spacesLeft > 0 && word.dropFirst().contains(text: "\\")
      let isPath = continuesPath || word.indices.contains { word.showsPath(at: $0) }
      if isPath { paths.append(word.indices) }
      spacesLeft = isPath ? Self.spacesInName : spacesLeft - 1
      if word.last?.isAny(of: ".,\\\"") == true { spacesLeft = 0 }
    }
    return paths
  }

  /// Whether a backslash stands here that can be no escape, or that follows the root of a path.
  private func showsPath(at index: Int) -> Bool {
    guard self[index] == "\\" else { return false }
    let next = self[(index + 1)...].first ?? .space
    if next.isNamePart, next != "n" { return true }
    let beforeRoot = self[..<index].droppingLast { $0.isAlphanumeric || $0.isAny(of: ":%._~") }
    let root = self[beforeRoot.endIndex..<index]
    let startsWord = beforeRoot.allSatisfy { $0.isAny(of: "(\"'") }
    if root.isEmpty { return startsWord && next == "\\" }
    return root.isDrive || root.isVariable || root.isRegistryKey || (startsWord && root.isRelativeRoot)
  }

  /// `Plan A:\nretry` and `x:\nvalue` name no drive.
  private var isDrive: Bool {
    count == 2 && hasSuffix(":") && self[startIndex].isAny(of: "CDEFGHIJKLMNOPQRSTUVWXYZcd")
  }

  private var isVariable: Bool { count > 3 && hasPrefix("%") && hasSuffix("%") }
  private var isRegistryKey: Bool { hasPrefix("HK") && !contains { $0.isLowercase } }
  private var isRelativeRoot: Bool { equals(".") || equals("..") || equals("~") }
}
