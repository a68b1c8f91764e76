import StreamWire

extension LiveReply {
  /// Opens the source again, after it has dropped.
  public typealias Reconnect<Source> = @Sendable (ResumePoint) async throws -> Source

  /// Reads a response's body that comes in pieces, such as `Data`, and returns the final reply.
  @discardableResult
  public func receive<Source: AsyncSequence & Sendable>(bytes source: Source, reconnect: Reconnect<Source>? = nil) async
    -> Reply
  where Source.Element: Sequence<UInt8> {
    await receive(source, isDecoded: true, reconnect: reconnect) { Array($0) }
  }

  /// Reads a response's body that comes byte by byte, as from `URLSession.bytes(for:)`.
  @discardableResult
  public func receive<Source: AsyncSequence & Sendable>(bytes source: Source, reconnect: Reconnect<Source>? = nil) async
    -> Reply
  where Source.Element == UInt8 {
    await receive(source, isDecoded: true, reconnect: reconnect) { [$0] }
  }

  /// Reads deltas of markdown. The answer is complete when they end, and has dropped if they throw.
  @discardableResult
  public func receive<Source: AsyncSequence & Sendable>(text source: Source, reconnect: Reconnect<Source>? = nil) async
    -> Reply
  where Source.Element == String {
    await receive(source, isDecoded: false, reconnect: reconnect) { Array($0.utf8) }
  }

  private func receive<Source: AsyncSequence & Sendable>(
    _ first: Source, isDecoded: Bool, reconnect: Reconnect<Source>?,
    bytes: @escaping @Sendable (Source.Element) -> [UInt8]
  ) async -> Reply {
    await run { [self] in
      var resumePoint: ResumePoint?
      repeat {
        var fault: (any Error)?
        do {
          let source = if let resumePoint, let reconnect { try await reconnect(resumePoint) } else { first }
          for try await element in source {
            guard await read(bytes(element), isDecoded: isDecoded) else { return }
          }
        } catch {
          fault = error
        }
        resumePoint = await sourceEnded(with: fault, isDecoded: isDecoded, mayReconnect: reconnect != nil)
      } while resumePoint != nil
    }
  }

  /// Returns whether to read on.
  private func read(_ bytes: [UInt8], isDecoded: Bool) -> Bool {
    add(isDecoded ? decoder.decode(bytes) : [.text(String(decoding: bytes, as: UTF8.self))])
    return !arrived.hasEnded && !reply.isFinal
  }

  /// Ends the reply, or waits and returns where to resume.
  private func sourceEnded(with fault: (any Error)?, isDecoded: Bool, mayReconnect: Bool) async -> ResumePoint? {
    guard !Task.isCancelled else { return nil }
    var ended = decoder
    let last = isDecoded ? ended.finish() : [.end]
    let isCutOff = last.contains { if case .failure(let failure) = $0 { failure.kind == .cutOff } else { false } }
    guard !arrived.isConcluded, isCutOff || fault != nil else {
      add(last)
      return nil
    }
    guard mayReconnect, arrived.attemptCount < options.backoff.attemptLimit else {
      let failure = fault.map { [WireEvent.failure(Failure(.cutOff, message: "the connection failed: \($0)"))] }
      add((failure ?? []) + last)
      return nil
    }
    arrived.attemptCount += 1
    let delay = options.backoff.delay(beforeAttempt: arrived.attemptCount, asked: decoder.retryDelay)
    report(.reconnecting(attempt: arrived.attemptCount, delay: delay))
    isReconnecting = true
    decoder.reconnect()
    guard (try? await timer.sleep(timer.now() + delay)) != nil else { return nil }
    return ResumePoint(
      lastEventID: decoder.lastEventID, lastSequenceNumber: decoder.lastSequenceNumber, text: arrived.text,
      attempt: arrived.attemptCount)
  }
}

/// What has come from the source so far.
struct Arrived {
  private(set) var text = ""
  /// Whether the server has said why it stops, so that a closed connection is no loss.
  private(set) var isConcluded = false
  private(set) var hasEnded = false
  /// The attempts to reconnect since the last new content.
  var attemptCount = 0
  private var hasToken = false
  private var cards: Set<String> = []

  /// Returns what to report, if anything.
  mutating func note(_ event: WireEvent, after delay: Duration) -> Telemetry? {
    switch event {
    case .text, .reasoning, .jsonAnswer, .toolCall, .toolArguments:
      if case .text(let more) = event { text += more }
      defer { (hasToken, attemptCount) = (true, 0) }
      return hasToken ? nil : .firstToken(after: delay)
    case .card(let id, _): return cards.insert(id).inserted ? .card(id: id) : nil
    case .handoff(let handoff): return .handoff(handoff)
    case .warning(let message): return .warning(message)
    case .failure(let failure):
      isConcluded = true
      return .failure(failure)
    case .finish: isConcluded = true
    case .end: hasEnded = true
    default: break
    }
    return nil
  }
}
