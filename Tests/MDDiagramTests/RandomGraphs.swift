extension Dice {
  /// A flowchart of arrows with nested subgraphs, cycles and loops. Only the labels of edges have the letter `e`.
  mutating func flowchart() -> String {
    let nodeCount = 2 + roll(10)
    var lines = ["flowchart " + pick(["TD", "BT", "LR", "RL"])]
    var names: [String] = []
    var openGroups: [String] = []
    var ancestors: [String: [String]] = [:]
    for node in 0..<nodeCount {
      if roll(6) == 0 {
        lines.append("subgraph g\(node) [\(pick(["G", "A long группа"]))]")
        lines.append(pick(["", "", "direction LR", "direction BT"]))
        names.append("g\(node)")
        ancestors["g\(node)"] = openGroups
        openGroups.append("g\(node)")
      }
      lines.append("n\(node)" + pick(["", "(Two<br>rows)", "{Why?}", "[A long list of words to wrap]", "[(Disk)]"]))
      names.append("n\(node)")
      ancestors["n\(node)"] = openGroups
      if roll(3) == 0, openGroups.popLast() != nil { lines.append("end") }
    }
    lines += openGroups.map { _ in "end" }
    for _ in 0..<roll(2 * nodeCount) {
      let (source, target) = (pick(names), pick(names))
      let isNested = ancestors[source, default: []].contains(target) || ancestors[target, default: []].contains(source)
      let link = pick(["-->", "-->", "-->", "-.->", "==>"]) + pick(["", "", "|e|", "|eeeeee|", "|eee<br>eee|"])
      if !isNested { lines.append("\(source) \(link) \(target)") }
    }
    if nodeCount > 5, roll(4) == 0 { lines.append("n0 & n1 --> n2 & n3 & n4") }
    return lines.joined(separator: "\n")
  }

  /// A class diagram with captions at the ends of its edges.
  mutating func classDiagram() -> String {
    var lines = ["classDiagram", "direction " + pick(["TB", "BT", "LR", "RL"])]
    for _ in 0...roll(9) {
      let captions = ["", "\"1\"", "\"several\""]
      let link = pick(["<|--", "*--", "-->", "..>", "--", "o--"])
      lines.append("C\(roll(6)) \(pick(captions)) \(link) \(pick(captions)) C\(roll(6)) \(pick(["", ": uses"]))")
    }
    return lines.joined(separator: "\n")
  }
}
