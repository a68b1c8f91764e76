import CCmark

/// cmark's memory for one session. It is handed out in order and freed all at once, which is much faster than `malloc`
/// for the many small nodes of a short parse. cmark's own arena is global, and so not safe for threads.
final class Arena {
  private static let firstChunkSize = 16 << 10
  /// Each allocation is preceded by its size, and aligned to this.
  private static let header = 16
  private static let current = ThreadLocalPointer()

  /// cmark passes no context to its allocator, so these find the arena of the calling thread.
  nonisolated(unsafe) static let allocator = {
    let allocator = UnsafeMutablePointer<cmark_mem>.allocate(capacity: 1)
    allocator.initialize(
      to: cmark_mem(
        calloc: { count, size in
          let memory = Arena.withCurrent { $0.allocate(count * size) }
          memory?.initializeMemory(as: UInt8.self, repeating: 0, count: count * size)
          return memory
        }, realloc: { old, size in Arena.withCurrent { $0.reallocate(old, to: size) } }, free: { _ in }))
    return allocator
  }()

  private var chunks: [UnsafeMutableRawPointer] = []
  private var next: UnsafeMutableRawPointer
  private var end: UnsafeMutableRawPointer
  private let first: UnsafeMutableRawPointer
  private let outer = Arena.current.value

  /// Serves this thread for as long as it lives.
  init() {
    first = .allocate(byteCount: Self.firstChunkSize, alignment: Self.header)
    (next, end) = (first, first + Self.firstChunkSize)
    Self.current.value = Unmanaged.passUnretained(self).toOpaque()
  }

  deinit {
    Self.current.value = outer
    first.deallocate()
    for chunk in chunks { chunk.deallocate() }
  }

  private static func withCurrent(_ body: (Arena) -> UnsafeMutableRawPointer) -> UnsafeMutableRawPointer? {
    current.value.map { Unmanaged<Arena>.fromOpaque($0)._withUnsafeGuaranteedRef(body) }
  }

  private func allocate(_ size: Int) -> UnsafeMutableRawPointer {
    let total = (size + 2 * Self.header - 1) & -Self.header
    if next.distance(to: end) < total {
      let chunkSize = max(total, Self.firstChunkSize * 4)
      next = .allocate(byteCount: chunkSize, alignment: Self.header)
      end = next + chunkSize
      chunks.append(next)
    }
    next.storeBytes(of: size, as: Int.self)
    defer { next += total }
    return next + Self.header
  }

  private func reallocate(_ old: UnsafeMutableRawPointer?, to size: Int) -> UnsafeMutableRawPointer {
    let new = allocate(size)
    if let old {
      new.copyMemory(from: old, byteCount: min(size, (old - Self.header).load(as: Int.self)))
    } else if size > 0 {
      // cmark leaves a block's buffer unset until it writes to it, so an empty heading would read as garbage.
      new.storeBytes(of: 0, as: UInt8.self)
    }
    return new
  }
}
