import StreamWire

/// How a stream stands. The first four are the command's exit statuses.
enum Status: Int32 {
  case ok, serverError, badInput, cutOff, misuse

  init(_ failure: WireEvent.Failure?) {
    switch failure?.kind {
    case nil: self = .ok
    case .server: self = .serverError
    case .cutOff: self = .cutOff
    default: self = .badInput
    }
  }
}
