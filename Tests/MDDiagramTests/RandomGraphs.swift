extension Dice {
  /// A flowchart of arrows with nested subgraphs, cycles and loops. Only the labels of edges have the letter `e`.
  mutating func flowchart() -> String {
    let nodeCount = 2 + roll(10)
    var lines = ["flowchart " + pick(["TD", "BT", "LR", "RL"])]
    var names: [String] = []
    var openGroups: [String] = []
    for node in 0..<nodeCount {
      if roll(6) == 0 {
        lines.append("subgraph g\(node) [\(pick(["G", "A long группа"]))]")
        lines.append(pick(["", "", "direction LR", "direction BT"]))
        names.append("g\(node)")
        openGroups.append("g\(node)")
      }
      lines.append("n\(node)" + pick(["", "(Two<br>rows)", "{Why?}", "[A long list of words to wrap]", "[(Disk)]"]))
      names.append("n\(node)")
      if roll(3) == 0, openGroups.popLast() != nil { lines.append("end") }
    }
    lines += openGroups.map { _ in "end" }
    for _ in 0..<roll(2 * nodeCount) {
      let (source, target) = (pick(names), pick(names))
      let link = pick(["-->", "-->", "-->", "-.->", "==>"]) + pick(["", "", "|e|", "|eeeeee|", "|eee<br>eee|"])
      lines.append("\(source) \(link) \(target)")
    }
    if nodeCount > 5, roll(4) == 0 { lines.append("n0 & n1 --> n2 & n3 & n4") }
    return lines.joined(separator: "\n")
  }

  /// Up to ten participants, with notes and nested blocks. Only messages, notes and headings have the letter `e`.
  mutating func sequenceDiagram() -> String {
    let count = 2 + roll(9)
    var lines = (0..<count).map { "participant p\($0) as " + pick(["Db", "Tax Audit Log", "StockRoomCatalog"]) }
    if roll(3) == 0 { lines = ["box Shop"] + lines.prefix(2) + ["end"] + lines.dropFirst(2) }
    var depth = 0
    for _ in 0..<12 {
      let (first, second) = ("p\(roll(count))", "p\(roll(count))")
      let text = pick([
        "get", "rooms.reserve(cabin,deck,nights)", "see the free seats, then keep the best three of them",
      ])
      let place = pick(["over \(first)", "over \(first),\(second)", "left of \(first)", "right of \(first)"])
      lines.append(roll(4) == 0 ? "Note \(place): \(text)" : "\(first)->>\(second): \(text)")
      let opens = depth < 3 && roll(5) == 0
      let closes = !opens && depth > 0 && roll(3) == 0
      if opens || closes { lines.append(opens ? "loop " + text : "end") }
      depth += opens ? 1 : closes ? -1 : 0
    }
    return (["sequenceDiagram"] + lines).joined(separator: "\n")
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
