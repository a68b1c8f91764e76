extension Document {
  /// The ways to lay it out in `width` columns, from the easiest to read to the narrowest.
  func attempts(fitting width: Int, measure: @escaping (String) -> Int) -> [Metrics] {
    let plain = Metrics(measure: measure, spread: min(width, Metrics.unbounded))
    let attempts =
      switch content {
      case .graph(let graph): plain.attempts(for: graph, title: title, width: width)
      case .sequence: plain.sequenceAttempts(width: width)
      }
    return attempts.map { $0.wrapping(at: min($0.wrap, max(width - 4, 1))) }
  }
}

extension Metrics {
  fileprivate func sequenceAttempts(width: Int) -> [Metrics] {
    let roomy = [48, 32, 24, 18, 14].map { wrapping(at: $0) }
    let whole = [24, 14, 8].map { wrapping(at: $0) }
    let broken = [14, 10].map { wrapping(at: $0).breakingNames }
    let heads = whole + (whole + broken).map { $0.with(heads: .staggered) } + [with(heads: .lettered)]
    // The frames of blocks step aside for lifelines, which may take a few columns more.
    let narrow = heads.flatMap { [$0.confined(to: width), $0.confined(to: width - 4)] }
    return roomy + narrow + [with(heads: .lettered).confined(to: width * 3 / 4)]
  }

  fileprivate func attempts(for graph: Graph, title: Label, width: Int) -> [Metrics] {
    // Each attempt costs a layout, so a large graph goes straight to what is likely to fit.
    guard graph.edges.count <= 100 else {
      let narrow = wrapping(at: 14)
      return [narrow.packed, narrow.packed.turned, narrow.breakingNames.confined(to: width * 7 / 8)]
    }
    let lines = title.lines + graph.labels.flatMap { $0.lines }
    let widest = lines.reduce(0) { max($0, measure($1)) }
    let wraps = [32] + [20, 14].filter { $0 < widest }
    let upright = wraps.map { wrapping(at: $0) } + [wrapping(at: 12).packed]
    // Folding goes by estimates, so it is also tried with room to spare.
    let rooms = [8, 7, 6, 4].map { width * $0 / 8 }
    let folded = [wrapping(at: 22), wrapping(at: 14), wrapping(at: 16).breakingNames, wrapping(at: 10).breakingNames]
    // A word a line is hard to read, so it comes last.
    let lastResorts = [wrapping(at: 6).packed, wrapping(at: 6).packed.turned]
    let narrow = folded.flatMap { fold in rooms.map { fold.confined(to: $0) } }
    return upright + upright.map { $0.turned } + narrow + lastResorts
  }

  private var packed: Metrics { changed { $0.spread = 0 } }
  private var turned: Metrics { changed { $0.isTurned = true } }
  private var breakingNames: Metrics { breaking(at: 0) }

  private func with(heads: Heads.Arrangement) -> Metrics { changed { $0.heads = heads } }
}
