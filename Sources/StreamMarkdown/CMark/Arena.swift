import CCmark

/// cmark's memory for one session. It is handed out in order and freed all at once, which is much faster than `malloc`
/// for the many small nodes of a short parse. cmark's own arena is global, and so not safe for threads.
///
/// Each thread has one, which its sessions use one after another. It lives at the start of its own first chunk.
struct Arena {
  private static let firstChunkSize = 16 << 10
  private static let laterChunkSize = 64 << 10
  /// Each allocation is preceded by its size, and aligned to this.
  private static let header = 16
  private static let memory = ThreadLocalMemory(size: firstChunkSize)

  /// cmark passes no context to its allocator, so these find the arena of the calling thread.
  nonisolated(unsafe) static let allocator = {
    let allocator = UnsafeMutablePointer<cmark_mem>.allocate(capacity: 1)
    // Field by field, since swift-cmark may have more of them.
    allocator.initialize(to: cmark_mem())
    allocator.pointee.calloc = { count, size in
      let memory = Arena.current.pointee.allocate(count * size)
      memory.initializeMemory(as: UInt8.self, repeating: 0, count: count * size)
      return memory
    }
    allocator.pointee.realloc = { old, size in Arena.current.pointee.reallocate(old, to: size) }
    allocator.pointee.free = { _ in }
    return allocator
  }()

  private static var current: UnsafeMutablePointer<Arena> { memory.start.assumingMemoryBound(to: Arena.self) }

  private var next: UnsafeMutableRawPointer
  private var end: UnsafeMutableRawPointer
  private var laterChunks: [UnsafeMutableRawPointer] = []

  /// Serves this thread until ``close()``.
  static func open() {
    let start = memory.start
    start.initializeMemory(as: Arena.self, to: Arena(next: start + 2 * header, end: start + firstChunkSize))
  }

  static func close() {
    for chunk in current.move().laterChunks { chunk.deallocate() }
  }

  @inline(__always) private mutating func allocate(_ size: Int) -> UnsafeMutableRawPointer {
    let total = (size + 2 * Self.header - 1) & -Self.header
    if next.distance(to: end) < total { addChunk(for: total) }
    next.storeBytes(of: size, as: Int.self)
    defer { next += total }
    return next + Self.header
  }

  @inline(never) private mutating func addChunk(for needed: Int) {
    // Many small chunks would make `malloc` hand its pages back after each session, and fault them in again.
    let size = max(needed, Self.laterChunkSize << min(laterChunks.count, 6))
    next = .allocate(byteCount: size, alignment: Self.header)
    end = next + size
    laterChunks.append(next)
  }

  private mutating func reallocate(_ old: UnsafeMutableRawPointer?, to size: Int) -> UnsafeMutableRawPointer {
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
