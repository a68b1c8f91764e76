import MDBytes
import MDJSON

/// Turns the bytes of a response into events, whichever provider sent it and however the bytes are cut.
///
/// ```swift
/// var decoder = WireDecoder()
/// for await bytes in body { print(decoder.decode(bytes)) }
/// print(decoder.finish())
/// ```
///
/// Nothing is thrown: a fault is an event, after the text that came before it.
public struct WireDecoder: Sendable {
  private enum State {
    case detecting(Detector, held: [UInt8])
    case text
    case frames(Framer)
    /// An HTTP error whose body is in no known format.
    case errorPage([UInt8])
    case closed
  }

  /// The size of the largest event or body.
  static let eventSizeLimit = 64 << 20

  private let format: WireFormat
  private let streamsJSONAnswers: Bool
  private var state = State.closed
  private var encoding = TextEncoding()
  private var headers: HeaderBlock?
  /// The command that the input starts with. It is text after all, unless a response follows it.
  private var command: [UInt8] = []
  private var reader: FrameReader
  private var events = EventList()

  /// A decoder for one response.
  public init(format: WireFormat = .auto) {
    self.init(format: format, streamsJSONAnswers: false)
  }

  /// With `streamsJSONAnswers`, an input that is plainly a model's own JSON comes as `text` while it arrives, and not as
  /// one `jsonAnswer` at its end. The `chat` dialect shows such text as code.
  package init(format: WireFormat = .auto, streamsJSONAnswers: Bool) {
    self.format = format
    self.streamsJSONAnswers = streamsJSONAnswers
    reader = FrameReader(format: format)
    state = firstState
  }

  /// The id of the last whole event, for a `Last-Event-ID` header.
  public var lastEventID: String? { reader.replays.lastID }
  /// The `seq` or `sequence_number` of the last whole event.
  public var lastSequenceNumber: Int? { reader.replays.lastSequenceNumber }
  /// How long the server has asked a client to wait before it reconnects.
  public private(set) var retryDelay: Duration?

  /// Returns the events that these bytes complete.
  public mutating func decode(_ bytes: some Sequence<UInt8>) -> [WireEvent] {
    if !encoding.isUTF8 || bytes.withContiguousStorageIfAvailable({ read($0) }) == nil {
      encoding.convert(bytes, isLast: false).withUnsafeBufferPointer { read($0) }
    }
    return events.take()
  }

  /// Ends the input, and returns the last events. Unless it has come already, the very last is `end`.
  public mutating func finish() -> [WireEvent] {
    encoding.convert([], isLast: true).withUnsafeBufferPointer { read($0, isLast: true) }
    switch state {
    case .frames(var framer):
      framer.finish { reader.read($0, isLast: true, into: &events) }
      if let headers, headers.isError { events.addError("HTTP \(headers.status)") }
      reader.finish(into: &events)
    case .errorPage(let page):
      let reasons = [headers.map { "HTTP \($0.status)" }, ErrorPage.summary(of: page)]
      events.addError(reasons.compactMap { $0 }.joined(separator: ": "))
    case .detecting, .text, .closed: break
    }
    state = .closed
    events.add(.end)
    return events.take()
  }

  /// Gives up the text that it holds back, for a stream that is stopped and so has not ended by itself.
  package mutating func stop() -> [WireEvent] {
    finish().filter { event in
      switch event {
      case .text, .jsonAnswer: true
      default: false
      }
    }
  }

  /// Prepares for a new connection to the same answer.
  ///
  /// The event that was cut is dropped, and events that the server sends again will be skipped.
  public mutating func prepareToReconnect() {
    if case .text = state { events.dropPartialCharacter() } else { state = firstState }
    encoding = TextEncoding()
    headers = nil
    reader.reconnect()
  }

  private var firstState: State {
    format == .markdown ? .text : .detecting(detector(expectsProtocol: format != .auto), held: [])
  }

  private func detector(expectsProtocol: Bool) -> Detector {
    Detector(expectsProtocol: expectsProtocol, streamsJSONAnswers: streamsJSONAnswers)
  }

  private mutating func read(_ bytes: Bytes, isLast: Bool = false) {
    // Each case takes its buffer out of `state`, so that adding to it copies nothing.
    switch state {
    case .detecting(let detector, var held):
      state = .closed
      held += bytes
      detect(in: held, with: detector, isLast: isLast)
    case .text: events.add(bytes: bytes)
    case .frames(var framer):
      state = .closed
      if read(bytes, with: &framer) { state = .frames(framer) }
    case .errorPage(let page): state = .errorPage(page + bytes.prefix(ErrorPage.sizeLimit - page.count))
    case .closed: break
    }
  }

  /// Returns false if the input is refused.
  private mutating func read(_ bytes: Bytes, with framer: inout Framer) -> Bool {
    framer.append(bytes) { reader.read($0, isLast: false, into: &events) }
    retryDelay = framer.events?.retryMilliseconds.map { .milliseconds($0) } ?? retryDelay
    reader.checkSize(framer.heldCount, into: &events)
    return !reader.isRefused
  }

  private mutating func detect(in held: [UInt8], with detector: Detector, isLast: Bool) {
    var detector = detector
    let mayHaveCommand = command.isEmpty && headers == nil
    guard let commandLength = mayHaveCommand ? TypedCommand.length(in: held, isLast: isLast) : 0 else {
      state = .detecting(detector, held: held)
      return
    }
    if commandLength > 0 {
      command = Array(held[..<commandLength])
      return detect(in: Array(held[commandLength...]), with: detector, isLast: isLast)
    }
    switch HeaderBlock.read(from: held, isLast: isLast) {
    case .undecided:
      state = .detecting(detector, held: held)
      return
    case .found(let block, let length):
      // A proxy, a redirect or `100 Continue` puts one block before another.
      headers = block
      let expectsProtocol = format != .auto || block.announcesEvents
      return detect(in: Array(held[length...]), with: self.detector(expectsProtocol: expectsProtocol), isLast: isLast)
    case .absent: break
    }
    let framing = detector.framing(of: held, isLast: isLast)
    guard framing != nil || held.count > Self.eventSizeLimit else {
      state = .detecting(detector, held: held)
      return
    }
    start(framing ?? (held.first == UInt8(ascii: "{") ? .json : .events), with: held)
    held.withUnsafeBufferPointer { read($0) }
  }

  private mutating func start(_ framing: Detector.Framing, with held: [UInt8]) {
    let isEmptyEventStream = headers?.announcesEvents == true && held.isEmpty
    switch framing {
    case .events:
      state = .frames(Framer(events: SSEFramer()))
      reader.acceptsBareText = true
    case .json: state = .frames(Framer(json: JSONFramer()))
    case .dataStream:
      state = .frames(Framer(dataStream: DataStreamFramer()))
      reader.use(VercelDataStream())
    case .binary:
      state = .frames(Framer(binary: BinaryFramer()))
      reader.use(Bedrock())
    case .errorPage: state = .errorPage([])
    case .markdown where headers?.isError == true, .jsonAnswer where headers?.isError == true:
      state = .errorPage([])
    case .markdown where format != .auto || reader.hasFrames || isEmptyEventStream:
      state = .frames(Framer(json: JSONFramer()))
    case .jsonAnswer where command.isEmpty || headers != nil: events.add(.jsonAnswer(String(bytes: held)))
    case .markdown, .jsonAnswer:
      state = .text
      if headers == nil { events.add(bytes: command) }
    }
  }
}
