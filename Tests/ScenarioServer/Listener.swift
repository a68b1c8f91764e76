import Foundation

struct Listener {
  struct SocketError: Error {
    let code = errno
  }

  let port: Int
  private let descriptor: Int32

  init() throws {
    signal(SIGPIPE, SIG_IGN)
    #if canImport(Glibc)
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      let descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, size) == 0 && listen(descriptor, 32) == 0 && getsockname(descriptor, $0, &size) == 0
      }
    }
    guard isListening else { throw SocketError() }
    (self.descriptor, port) = (descriptor, Int(UInt16(bigEndian: address.sin_port)))
  }

  func accept() -> FileHandle? {
    let connection = Foundation.accept(descriptor, nil, nil)
    return connection < 0 ? nil : FileHandle(fileDescriptor: connection, closeOnDealloc: true)
  }
}
