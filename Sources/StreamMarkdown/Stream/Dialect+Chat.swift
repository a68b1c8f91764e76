extension Dialect {
  /// ``gfm`` with every rule for answers.
  public static let chat = Dialect(
    rules: Rules(InlineRule.all.map { $0.name } + LineRule.all.map { $0.name } + treeRules), hasGitHubExtensions: true)

  /// This dialect for a file such as a README: lines are joined, HTML is read, and link definitions do not show.
  /// ``gfm`` and ``commonmark`` stay as they are.
  public var forDocuments: Dialect {
    var dialect = self
    dialect.rules.subtract([.lineBreaks, .citations])
    if rules.contains(.markup) { dialect.rules.insert(.documentMarkup) }
    return dialect
  }

  /// The switches that change how a tree is built or used, and read no syntax of their own.
  private static let treeRules: [Rules] = [.lineBreaks, .itemNumbers, .taskBoxes]
}
