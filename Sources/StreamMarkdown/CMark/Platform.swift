#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#elseif canImport(WASILibc)
  import WASILibc
#else
  import Glibc
#endif

#if arch(wasm32)
  /// The engine of a page has one thread, so there is nothing to lock.
  struct ProcessLock {
    func withLock<Result>(_ body: () -> Result) -> Result { body() }
  }

  struct ThreadLocalMemory: @unchecked Sendable {
    let start: UnsafeMutableRawPointer

    init(size: Int) {
      start = .allocate(byteCount: size, alignment: 16)
    }
  }
#else
  /// A mutex for the life of the process. The standard library's would raise the oldest iOS to 18.
  final class ProcessLock: @unchecked Sendable {
    private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)

    init() {
      pthread_mutex_init(mutex, nil)
    }

    func withLock<Result>(_ body: () -> Result) -> Result {
      pthread_mutex_lock(mutex)
      defer { pthread_mutex_unlock(mutex) }
      return body()
    }
  }

  /// A piece of memory that each thread has for itself, until it ends.
  struct ThreadLocalMemory: Sendable {
    private let key: pthread_key_t
    private let size: Int

    init(size: Int) {
      var key = pthread_key_t()
      pthread_key_create(&key) { free($0) }
      self.key = key
      self.size = size
    }

    var start: UnsafeMutableRawPointer { pthread_getspecific(key) ?? allocate() }

    private func allocate() -> UnsafeMutableRawPointer {
      guard let memory = malloc(size) else { fatalError("Out of memory") }
      pthread_setspecific(key, memory)
      return memory
    }
  }
#endif

/// The bytes of a C string, valid for as long as the string is.
func bytes(of string: UnsafePointer<CChar>?) -> UnsafeBufferPointer<UInt8> {
  UnsafeRawBufferPointer(start: string, count: string.map { strlen($0) } ?? 0).assumingMemoryBound(to: UInt8.self)
}
