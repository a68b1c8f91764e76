extension Dialect {
  /// ``gfm`` with every rule.
  public static let chat = Dialect(
    rules: Rules(InlineRule.all.map { $0.name } + LineRule.all.map { $0.name } + treeRules), hasGitHubExtensions: true)

  /// The switches that change how a tree is built or used, and read no syntax of their own.
  private static let treeRules: [Rules] = [.lineBreaks, .itemNumbers, .taskBoxes]
}
