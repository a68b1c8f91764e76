/// The strip between two layers, in which hops move sideways, each on a track.
///
/// Hops that share a port are one net and share a track. No two nets run along each other: a net that leaves a
/// position lies above one that arrives there. Where that cannot hold for all, one net takes two tracks.
struct Channel {
  struct Net {
    /// The positions at which it meets each layer.
    var ends = Sides<[Int]>(upper: [], lower: [])
    var hops: [Int] = []
    /// The tracks that it takes, and the position at which it goes from the first to the second.
    var tracks: [Int] = []
    var link: Int?

    var span: ClosedRange<Int> {
      let all = ends.upper + ends.lower
      return (all.min() ?? 0)...(all.max() ?? 0)
    }

    /// Of two nets that run the same way, the one in front lies above, and then they do not cross.
    var priority: (Int, Int) {
      let from = ends.upper[ends.upper.count / 2]
      let to = ends.lower[ends.lower.count / 2]
      return from < to ? (0, -from) : (1, from)
    }
  }

  private(set) var nets: [Net]
  private(set) var trackCount = 0
  private var laid: [(span: ClosedRange<Int>, track: Int)] = []

  init(nets: [Net]) {
    self.nets = nets
    let priorities = nets.map { $0.priority }
    var waiting = nets.indices.filter { nets[$0].span.count > 1 }.sorted { priorities[$0] < priorities[$1] }
    var blockers = Self.blockers(among: waiting, in: nets)
    while let first = waiting.first {
      let net: Int
      if let ready = next(of: waiting, blockers: blockers) {
        net = waiting.remove(at: ready)
        lay(net)
      } else {
        net = blockers[first][0]
        layUpperHalf(of: net)
      }
      for other in waiting { blockers[other].removeAll { $0 == net } }
    }
  }

  /// For each net, those that must lie above it.
  private static func blockers(among waiting: [Int], in nets: [Net]) -> [[Int]] {
    var leaving: [Int: Int] = [:]
    for net in waiting {
      for position in nets[net].ends.upper { leaving[position] = net }
    }
    return nets.indices.map { net in nets[net].ends.lower.compactMap { leaving[$0] }.filter { $0 != net } }
  }

  /// The index of a waiting net that is free to be laid. Among a few, it is one that crosses no more for lying above.
  private func next(of waiting: [Int], blockers: [[Int]]) -> Int? {
    let first = waiting.firstIndex { blockers[$0].isEmpty }
    guard waiting.count <= 12 else { return first }
    let best = waiting.firstIndex { net in
      blockers[net].isEmpty && waiting.allSatisfy { crossings(net, above: $0) <= crossings($0, above: net) }
    }
    return best ?? first
  }

  private func crossings(_ upper: Int, above lower: Int) -> Int {
    let upperSpan = nets[upper].span
    let lowerSpan = nets[lower].span
    let goingDown = nets[upper].ends.lower.count { lowerSpan.contains($0) }
    return goingDown + nets[lower].ends.upper.count { upperSpan.contains($0) }
  }

  private mutating func lay(_ index: Int) {
    var rest = nets[index]
    if let link = rest.link { rest.ends.upper = [link] }
    nets[index].tracks.append(takeTrack(for: rest.span))
  }

  /// Takes a net off its upper positions to one that nothing uses, which frees those that wait for it.
  private mutating func layUpperHalf(of index: Int) {
    let used = nets.flatMap { $0.ends.upper + $0.ends.lower } + nets.compactMap { $0.link }
    var link = (nets[index].span.lowerBound + nets[index].span.upperBound) / 2
    while used.contains(link) { link += 1 }
    var half = nets[index]
    half.ends.lower = [link]
    nets[index].link = link
    nets[index].tracks.append(takeTrack(for: half.span))
  }

  private mutating func takeTrack(for span: ClosedRange<Int>) -> Int {
    let track = laid.reduce(0) { $1.span.overlaps(span) ? max($0, $1.track + 1) : $0 }
    laid.append((span: span, track: track))
    trackCount = max(trackCount, track + 1)
    return track
  }
}
