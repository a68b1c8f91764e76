import Testing

@testable import MDDiagram

@Suite struct LayoutPropertyTests {
  /// Roomy text, packed text, text folded in two ways, or a picture.
  private static func layout(_ number: Int) -> Metrics {
    let packed = Metrics(measure: columns, wrap: 8, spread: 0)
    let folded = [20, 44].map { Metrics(measure: columns, wrap: 12).confined(to: $0) }
    return ([Metrics(measure: columns), packed] + folded + [Metrics(forPictureWith: columns)])[number % 5]
  }

  @Test(arguments: 0..<250) func boxesEdgesAndLabelsKeepClearOfEachOther(seed: Int) throws {
    var dice = Dice(seed: seed)
    let source = seed.isMultiple(of: 4) ? dice.classDiagram() : dice.flowchart()
    let graph = try graph(source)
    let scene = try diagram(source).document.scene(Self.layout(seed))
    let faults = overlaps(in: scene, of: graph) + strayEdges(in: scene, of: graph) + coveredLabels(in: scene)
    #expect(faults == [], "\(source)")
  }

  @Test(arguments: 0..<250) func aReaderFindsEachEdgeAndNoOther(seed: Int) throws {
    var dice = Dice(seed: 1_000_000 + seed)
    let source = dice.flowchart()
    let graph = try graph(source)
    let scene = try diagram(source).document.scene(Self.layout(seed % 4))
    let lines = try #require(TextWriter(scene, glyphs: .unicode)).rows.map { $0.map(\.text).joined() }
    let reader = GridReader(grid: lines.map(Array.init), boxes: scene.boxes)
    for box in scene.boxes {
      let written = Set<Int?>(graph.edges.filter { $0.source.node == box.node }.map(\.target.node))
      #expect(reader.targets(of: box) == written, "\(source)\n\(lines.joined(separator: "\n"))")
    }
  }

  private func overlaps(in scene: Scene, of graph: Graph) -> [String] {
    var faults = scene.boxes.count == graph.nodes.count ? [] : ["a node is missing"]
    for (index, first) in scene.boxes.enumerated() {
      for second in scene.boxes[(index + 1)...] {
        guard let outer = first.node, let inner = second.node else { continue }
        let isRight =
          graph.isNode(inner, within: outer) ? first.rect.encloses(second.rect) : !first.rect.overlaps(second.rect)
        if !isRight { faults.append("nodes \(outer) and \(inner) overlap") }
      }
    }
    return faults
  }

  private func strayEdges(in scene: Scene, of graph: Graph) -> [String] {
    var faults = scene.lines.compactMap(\.edge).sorted() == Array(graph.edges.indices) ? [] : ["an edge is missing"]
    for line in scene.lines {
      guard let index = line.edge else { continue }
      let edge = graph.edges[index]
      if line.segments.contains(where: { min($0.width, $0.height) > 1 }) { faults.append("edge \(index) slants") }
      let ends = [(edge.source.node, line.points[0]), (edge.target.node, line.points[line.points.count - 1])]
      for box in scene.boxes {
        guard let node = box.node else { continue }
        if ends.contains(where: { $0.0 == node && !box.rect.hasOnOutline($0.1) }) {
          faults.append("edge \(index) misses node \(node)")
        }
        guard !ends.contains(where: { graph.isNode($0.0, within: node) }) else { continue }
        let allowed = ends.filter { $0.0 == node }.map(\.1)
        let touched = line.segments.filter(box.rect.overlaps).flatMap(\.cells).filter(box.rect.contains)
        if !touched.allSatisfy(allowed.contains) { faults.append("edge \(index) passes through node \(node)") }
      }
    }
    return faults
  }

  private func coveredLabels(in scene: Scene) -> [String] {
    scene.texts.compactMap { text in
      let lineCount = scene.lines.count { $0.segments.contains(where: text.rect.overlaps) }
      let textCount = scene.texts.count { $0.rect.overlaps(text.rect) }
      let isOnOutline = scene.boxes.contains { $0.rect.overlaps(text.rect) && !$0.rect.encloses(text.rect) }
      let isClear = (lineCount, textCount, isOnOutline) == (text.isOnLines ? 1 : 0, 1, false)
      return isClear ? nil : "\(text.block.lines[0].text) is covered"
    }
  }
}

extension Scene.Line {
  fileprivate var segments: [Rect] { zip(points, points.dropFirst()).map { Rect(from: $0, to: $1) } }
}
