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
    /// JSON that is shown as a model's own, with all of it so far in case it proves to be a server's.
    case growingAnswer([UInt8])
    case frames(Framer)
    /// An HTTP error whose body is in no known format.
    case errorPage([UInt8])
    case closed
  }

  /// The size of the largest event or body.
  static let eventSizeLimit = 64 << 20
  /// JSON that has been shown for this long stays a model's own.
  private static let revisionLimit = 4 << 20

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

  /// Whether the end of the first turn ends the input, for a connection that stays open after an answer.
  public var endsAtFirstTurn: Bool {
    get { reader.endsAtFirstTurn }
    set { reader.endsAtFirstTurn = newValue }
  }

  package var hasEndedAtFirstTurn: Bool { endsAtFirstTurn && reader.hasEnded }

  /// Which of a response's choices is read, from 0.
  package var choice: Int {
    get { events.choice.index }
    set { events.choice.index = newValue }
  }

  /// How many choices have been seen. Zero for a format that has none.
  package var choiceCount: Int { events.choice.count }

  /// Whether the input has had events or a body in a server's framing.
  package var hasFrames: Bool { reader.hasFrames }
  /// Whether it has warned of text that no reader took.
  package var hasUnreadText: Bool { events.hasUnreadText }

  /// The last id that the server has given, for a `Last-Event-ID` header.
  public private(set) var lastEventID: String?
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
    if case .growingAnswer(let json) = state { reconsider(json) }
    switch state {
    case .frames(var framer):
      framer.finish { reader.read($0, isLast: true, into: &events) }
      if let headers, headers.isError, !events.isExplained { events.addError("HTTP \(headers.status)") }
      reader.finish(into: &events)
    case .errorPage(let page):
      let reasons = [headers.map { "HTTP \($0.status)" }, ErrorPage.summary(of: page)]
      events.addError(reasons.compactMap { $0 }.joined(separator: ": "))
    case .detecting, .text, .growingAnswer, .closed: break
    }
    state = .closed
    if !reader.hasEnded || events.turn.phase != .ended { reader.end(into: &events) }
    return events.take()
  }

  /// Gives up the text that it holds back, for a stream that is stopped and so has not ended by itself.
  package mutating func stop() -> [WireEvent] {
    finish().filter { event in
      switch event {
      case .failure, .warning, .finish, .turnEnd, .end: false
      default: true
      }
    }
  }

  /// Prepares for a new connection to the same answer.
  ///
  /// The event that was cut is dropped, and events that the server sends again will be skipped.
  public mutating func prepareToReconnect() {
    switch state {
    case .text, .growingAnswer: events.dropPartialCharacter()
    default: state = firstState
    }
    encoding = TextEncoding()
    headers = nil
    reader.reconnect(&events.turn)
  }

  /// Prepares for a response that goes on where one of an earlier run broke off.
  package mutating func resume(afterID id: String?, sequenceNumber: Int?) {
    lastEventID = id
    reader.replays.resume(after: id.map { Int($0) } ?? sequenceNumber)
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
    case .growingAnswer(var json):
      state = .text
      events.add(bytes: bytes)
      json += bytes
      if json.count <= Self.revisionLimit { state = .growingAnswer(json) }
    case .frames(var framer):
      state = .closed
      if read(bytes, with: &framer) { state = .frames(framer) }
    case .errorPage(let page): state = .errorPage(page + bytes.prefix(ErrorPage.sizeLimit - page.count))
    case .closed: break
    }
  }

  /// A body may give away whose it is only at its end.
  private mutating func reconsider(_ json: [UInt8]) {
    var detector = Detector(expectsProtocol: false, streamsJSONAnswers: false)
    guard detector.framing(of: json, isLast: true) == .json else { return }
    events.withdrawAll()
    state = .frames(Framer(json: JSONFramer()))
    json.withUnsafeBufferPointer { read($0) }
  }

  /// Returns false if no more is to be read.
  private mutating func read(_ bytes: Bytes, with framer: inout Framer) -> Bool {
    framer.append(bytes) { reader.read($0, isLast: false, into: &events) }
    retryDelay = framer.events?.retryMilliseconds.map { .milliseconds($0) } ?? retryDelay
    if let id = framer.events?.lastID { lastEventID = id.isEmpty ? nil : id }
    reader.checkSize(framer.heldCount, into: &events)
    return !reader.isClosed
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
    let isAlone = command.isEmpty || headers != nil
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
    case _ where headers?.isError == true: state = .errorPage([])
    case .markdown where format != .auto || reader.hasFrames || isEmptyEventStream:
      state = .frames(Framer(json: JSONFramer()))
    case .jsonAnswer where isAlone: events.add(.jsonAnswer(String(bytes: held)))
    case .growingAnswer where isAlone: state = .growingAnswer([])
    case .markdown, .jsonAnswer, .growingAnswer:
      state = .text
      if headers == nil { events.add(bytes: command) }
    }
  }
}
