extension Duration {
  /// Cheaper than dividing by a second, which converts two integers of 128 bits.
  package var inSeconds: Double {
    let (seconds, attoseconds) = components
    return Double(seconds) + Double(attoseconds) / 1e18
  }
}
