extension Dialect.Rules {
  /// A saved reply depends on these names and their order, so a new rule goes at the end.
  package static let named: [(name: String, rule: Dialect.Rules)] = [
    ("lineBreaks", .lineBreaks), ("math", .math), ("cjkEmphasis", .cjkEmphasis), ("addressEnds", .addressEnds),
    ("doubleTilde", .doubleTilde), ("literalMarkers", .literalMarkers), ("tags", .tags), ("listNesting", .listNesting),
    ("itemNumbers", .itemNumbers), ("lenientTables", .lenientTables), ("nestedFences", .nestedFences),
    ("strictSetext", .strictSetext), ("alerts", .alerts), ("footnotes", .footnotes), ("citations", .citations),
    ("taskBoxes", .taskBoxes), ("thinkTags", .thinkTags), ("bareJSON", .bareJSON), ("bareCode", .bareCode),
    ("frontMatter", .frontMatter), ("lenientFences", .lenientFences), ("lenientLists", .lenientLists),
    ("lenientEmphasis", .lenientEmphasis), ("paths", .paths), ("citationMarks", .citationMarks),
    ("bareMath", .bareMath), ("markup", .markup), ("controlMarkup", .controlMarkup),
    ("lenientHeadings", .lenientHeadings), ("documentMarkup", .documentMarkup),
  ]
}
