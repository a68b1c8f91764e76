/// Text that a host reads through a pointer, until the next text takes its place.
struct LentText: ~Copyable {
  private static let usualCapacity = 4096

  private var memory = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: usualCapacity)

  deinit { memory.deallocate() }

  /// Returns a copy that ends in a zero byte.
  mutating func lend(_ bytes: some Collection<UInt8>) -> UnsafePointer<CChar>? {
    let capacity = max(bytes.count + 1, Self.usualCapacity)
    if capacity != memory.count {
      memory.deallocate()
      memory = .allocate(capacity: capacity)
    }
    let end = memory.initialize(fromContentsOf: bytes)
    memory[end] = 0
    return UnsafeRawPointer(memory.baseAddress)?.assumingMemoryBound(to: CChar.self)
  }
}
