/// Where one of a row of things would like to stand.
struct Wish {
  var position: Int
  var weight: Int
  /// The least distance from the one before.
  var distance: Int
}

extension [Wish] {
  /// The positions nearest to the wishes, by least squares, that keep their order and distances.
  ///
  /// Neighbours that would be too close are pooled and move as one. The bounds must leave room for all.
  func granted(from lowest: Int, to highest: Int) -> [Int] {
    var offsets: [Int] = []
    var pools: [Pool] = []
    for wish in self {
      let offset = offsets.last.map { $0 + wish.distance } ?? 0
      offsets.append(offset)
      var pool = Pool(sum: Int64(wish.position - offset) * Int64(wish.weight), weight: Int64(wish.weight), count: 1)
      while let last = pools.last, last.mean > pool.mean {
        pool = Pool(sum: last.sum + pool.sum, weight: last.weight + pool.weight, count: last.count + pool.count)
        pools.removeLast()
      }
      pools.append(pool)
    }
    var positions: [Int] = []
    for pool in pools {
      let start = Swift.max(Swift.min(pool.mean, highest - (offsets.last ?? 0)), lowest)
      for _ in 0..<pool.count { positions.append(start + offsets[positions.count]) }
    }
    return positions
  }
}

private struct Pool {
  let sum: Int64
  let weight: Int64
  let count: Int

  /// Rounded in the same direction on both sides of zero.
  var mean: Int {
    let (quotient, remainder) = (2 * sum + weight).quotientAndRemainder(dividingBy: 2 * weight)
    return Int(remainder < 0 ? quotient - 1 : quotient)
  }
}

extension ClosedRange<Int> {
  func intersection(_ other: ClosedRange<Int>) -> ClosedRange<Int>? {
    overlaps(other) ? clamped(to: other) : nil
  }

  func nearest(to value: Int) -> Int { Swift.min(Swift.max(value, lowerBound), upperBound) }
}
