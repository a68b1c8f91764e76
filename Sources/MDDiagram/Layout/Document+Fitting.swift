extension Document {
  /// The first layout that is at most `width` wide.
  func scene(fitting width: Int?, measure: @escaping (String) -> Int) -> Scene? {
    guard let width, width < Metrics.unbounded else { return scene(Metrics(measure: measure)) }
    guard width > 0 else { return nil }
    for metrics in attempts(fitting: width, measure: measure) {
      let isTooCostly = metrics.room != nil && !isAffordable(with: metrics)
      if isTooCostly { continue }
      let scene = scene(metrics)
      if scene.bounds.width <= width { return scene }
    }
    return nil
  }

  func isAffordable(with metrics: Metrics) -> Bool {
    guard case .graph(let graph) = content else { return true }
    return GraphLayout(graph: graph, metrics: metrics).isAffordable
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
    let titleMetrics = metrics.breaking(at: metrics.room ?? Metrics.unbounded)
    let heading = titleMetrics.block(title, wrap: max(bounds.width, metrics.wrap))
    let width = max(bounds.width, heading.size.width)
    let origin = Cell(x: bounds.x - (width - bounds.width) / 2, y: bounds.y - heading.size.height - 1)
    scene.add(heading, in: Rect(origin: origin, size: Size(width: width, height: heading.size.height)))
    scene.moveToOrigin()
    return scene
  }
}
