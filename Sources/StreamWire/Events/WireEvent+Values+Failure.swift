extension WireEvent {
  /// Why an answer is incomplete.
  public struct Failure: Error, Sendable, CustomStringConvertible {
    /// What went wrong.
    @nonexhaustive
    public enum Kind: Hashable, Sendable {
      /// The server reported an error.
      case server
      /// The stream stopped with neither a finish reason nor an end marker, or the server cancelled the answer.
      case cutOff
      /// No text was read, though the events hold some or have no known shape.
      case unknownFormat
      /// An event was too large or too deeply nested.
      case overLimit
      /// A binary frame failed its checksum.
      case damaged
      /// The host has found this status in the response.
      case http(Int)
      /// The host's source has thrown an error.
      case connection
    }

    /// What went wrong.
    public let kind: Kind
    /// The details, which may be empty. They are untrusted, if they come from the server.
    public let message: String
    /// Whether the same request may succeed later, so that a source which throws it is reconnected.
    public let isRetryable: Bool
    #if !hasFeature(Embedded)
      /// The error behind it. It is neither compared nor saved.
      public private(set) var underlying: (any Error)?

      /// A failure that a host has found, with the error behind it.
      public init(_ kind: Kind, message: String = "", isRetryable: Bool? = nil, underlying: (any Error)?) {
        self.init(kind, message: message, isRetryable: isRetryable)
        self.underlying = underlying
      }
    #endif

    /// A failure that a host has found, such as an HTTP error.
    ///
    /// Unless you say, a lost connection is retryable, as are the statuses 408, 429, 502, 503 and 504.
    public init(_ kind: Kind, message: String = "", isRetryable: Bool? = nil) {
      self.kind = kind
      self.message = message
      self.isRetryable = isRetryable ?? kind.isPassing
    }

    /// The message, after any status.
    public var description: String {
      guard case .http(let status) = kind else { return message }
      return "HTTP status \(status)" + (message.isEmpty ? "" : ": " + message)
    }
  }
}

extension WireEvent.Failure: Hashable {
  /// Compares all but the underlying error.
  public static func == (left: Self, right: Self) -> Bool {
    left.kind == right.kind && left.message == right.message && left.isRetryable == right.isRetryable
  }

  /// Hashes its kind and its message.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(kind)
    hasher.combine(message)
  }
}

extension WireEvent.Failure.Kind {
  fileprivate var isPassing: Bool {
    switch self {
    case .cutOff, .connection, .http(408), .http(429), .http(502), .http(503), .http(504): true
    default: false
    }
  }
}
