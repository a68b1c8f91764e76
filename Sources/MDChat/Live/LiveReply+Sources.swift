import StreamWire

extension LiveReply {
  /// Opens the source again, after it has dropped.
  public typealias Reconnect<Input> = @Sendable (ResumePoint) async throws -> Input

  /// Reads a response's body that comes in pieces, such as `Data`, and returns the final reply.
  @discardableResult
  public func receive<Input: AsyncSequence & Sendable>(bytes source: Input, reconnect: Reconnect<Input>? = nil) async
    -> Reply
  where Input.Element: Sequence<UInt8> {
    await receive(source, isDecoded: true, reconnect: reconnect) { .bytes(Array($0)) }
  }

  /// Reads a response's body that comes byte by byte, as from `URLSession.bytes(for:)`.
  @discardableResult
  public func receive<Input: AsyncSequence & Sendable>(bytes source: Input, reconnect: Reconnect<Input>? = nil) async
    -> Reply
  where Input.Element == UInt8 {
    await receive(source, isDecoded: true, reconnect: reconnect) { .bytes([$0]) }
  }

  /// Reads deltas of markdown. The answer is complete when they end, and has dropped if they throw.
  @discardableResult
  public func receive<Input: AsyncSequence & Sendable>(text source: Input, reconnect: Reconnect<Input>? = nil) async
    -> Reply
  where Input.Element == String {
    await receive(source, isDecoded: false, reconnect: reconnect) { .event(.text($0)) }
  }

  /// Reads the whole text so far, again and again, as Apple's Foundation Models give it. Each may rewrite the last.
  @discardableResult
  public func receive<Input: AsyncSequence & Sendable>(snapshots source: Input) async -> Reply
  where Input.Element == String {
    await receive(source, isDecoded: false, reconnect: nil) { .snapshot($0) }
  }

  /// Reads events that the host has made, as from a vendor's own library. The answer is complete when they end.
  @discardableResult
  public func receive<Input: AsyncSequence & Sendable>(events source: Input, reconnect: Reconnect<Input>? = nil) async
    -> Reply
  where Input.Element == WireEvent {
    await receive(source, isDecoded: false, reconnect: reconnect) { .event($0) }
  }

  /// Reads events in which an `end` only ends a turn.
  func receive<Input: AsyncSequence & Sendable>(turns source: Input, reconnect: Reconnect<Input>?) async
  where Input.Element == WireEvent {
    arrived.isEndless = true
    _ = await receive(source, isDecoded: false, reconnect: reconnect) { .event($0 == .end ? .turnEnd : $0) }
  }

  private func receive<Input: AsyncSequence & Sendable>(
    _ first: Input, isDecoded: Bool, reconnect: Reconnect<Input>?,
    piece: @escaping @Sendable (Input.Element) -> Piece
  ) async -> Reply {
    await run { [self] in
      var resumePoint: ResumePoint?
      repeat {
        var fault: (any Error)?
        do {
          let source = if let resumePoint, let reconnect { try await reconnect(resumePoint) } else { first }
          for try await element in source {
            guard await read(piece(element)) else { return }
          }
        } catch {
          fault = error
        }
        resumePoint = await sourceEnded(with: fault, isDecoded: isDecoded, mayReconnect: reconnect != nil)
      } while resumePoint != nil
    }
  }

  private enum Piece {
    case bytes([UInt8])
    case event(WireEvent)
    case snapshot(String)
  }

  /// Returns whether to read on.
  private func read(_ piece: Piece) -> Bool {
    switch piece {
    case .bytes(let bytes): add(decoder.decode(bytes))
    case .event(let event): add([event])
    case .snapshot(let text): setText(text)
    }
    return !arrived.hasEnded && !reply.isFinal
  }

  /// Ends the reply, or waits and returns where to resume.
  private func sourceEnded(with fault: (any Error)?, isDecoded: Bool, mayReconnect: Bool) async -> ResumePoint? {
    guard !Task.isCancelled else { return nil }
    let failure = fault.map(Failure.init(thrown:))
    if let failure, !failure.isRetryable {
      add([.failure(failure), .end])
      return nil
    }
    var ended = decoder
    let last = isDecoded ? ended.finish() : [.end]
    let isCutOff = last.contains { if case .failure(let failure) = $0 { failure.kind == .cutOff } else { false } }
    guard !arrived.isConcluded, isCutOff || fault != nil else {
      add(last)
      return nil
    }
    guard mayReconnect, arrived.attemptCount < options.backoff.attemptLimit else {
      add((failure.map { [.failure($0)] } ?? []) + last)
      return nil
    }
    arrived.attemptCount += 1
    let delay = options.backoff.delay(beforeAttempt: arrived.attemptCount, asked: decoder.retryDelay)
    report(.reconnecting(attempt: arrived.attemptCount, delay: delay))
    isReconnecting = true
    decoder.prepareToReconnect()
    guard (try? await timer.sleep(timer.now() + delay)) != nil else { return nil }
    return ResumePoint(
      lastEventID: decoder.lastEventID, lastSequenceNumber: decoder.lastSequenceNumber, text: arrived.text,
      attempt: arrived.attemptCount)
  }
}

extension Failure {
  init(thrown error: any Error) {
    self = error as? Failure ?? Failure(.connection, message: "the connection failed: \(error)", underlying: error)
  }
}
