extension Document {
  /// The first layout that is at most `width` wide: with labels wrapped ever narrower, and then turned.
  func scene(fitting width: Int?, measure: @escaping (String) -> Int) -> Scene? {
    var metrics = Metrics(measure: measure)
    guard let width else { return scene(metrics) }
    guard width > 0 else { return nil }
    for attempt in attempts(measure: measure) {
      metrics.wrap = min(attempt.wrap, max(width - 4, 1))
      metrics.isTurned = attempt.isTurned
      metrics.spread = attempt.isPacked ? 0 : min(width, Metrics.unbounded)
      let scene = scene(metrics)
      if scene.bounds.width <= width { return scene }
    }
    return nil
  }

  /// A page scales a wide picture down, so one that is wider than a column of text has narrower labels.
  func sceneForPicture(measure: @escaping (String) -> Int) -> Scene {
    var metrics = Metrics(forPictureWith: measure)
    let roomy = scene(metrics)
    guard roomy.bounds.width > 110 else { return roomy }
    metrics.wrap = 18
    return scene(metrics)
  }

  /// A layout whose top left cell is the origin.
  func scene(_ metrics: Metrics) -> Scene {
    var scene =
      switch content {
      case .graph(let graph): GraphLayout(graph: graph, metrics: metrics).scene
      case .sequence(let conversation): SequenceLayout.scene(of: conversation, metrics: metrics)
      }
    let bounds = scene.bounds
    let heading = metrics.block(title, wrap: max(bounds.width, metrics.wrap))
    let width = max(bounds.width, heading.size.width)
    let origin = Cell(x: bounds.x - (width - bounds.width) / 2, y: bounds.y - heading.size.height - 1)
    scene.add(heading, in: Rect(origin: origin, size: Size(width: width, height: heading.size.height)))
    scene.moveToOrigin()
    return scene
  }

  private struct Attempt {
    let wrap: Int
    var isTurned = false
    var isPacked = false
  }

  private func attempts(measure: (String) -> Int) -> [Attempt] {
    guard case .graph(let graph) = content else { return [48, 32, 24, 18, 14, 10, 6].map { Attempt(wrap: $0) } }
    // Each attempt costs a layout, so a large graph goes straight to what is likely to fit.
    if graph.edges.count > 100 { return [false, true].map { Attempt(wrap: 14, isTurned: $0, isPacked: true) } }
    let lines = title.lines + graph.nodes.flatMap { $0.lines } + graph.edges.flatMap { $0.label.lines }
    let widest = lines.reduce(0) { max($0, measure($1)) }
    let wraps = [32] + [20, 14].filter { $0 < widest }
    let upright = wraps.map { Attempt(wrap: $0) } + [Attempt(wrap: 12, isPacked: true)]
    let turned = upright.map { Attempt(wrap: $0.wrap, isTurned: true, isPacked: $0.isPacked) }
    // A word a line is hard to read, so it comes after turning.
    return upright + turned + [false, true].map { Attempt(wrap: 6, isTurned: $0, isPacked: true) }
  }
}
