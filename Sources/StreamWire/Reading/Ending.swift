import MDBytes
import MDJSON

/// How a turn ended. Providers share most of their words for that, in one spelling or another.
package enum Ending: Equatable, Sendable {
  case finished(FinishReason)
  case cancelled
  /// The server is still at work.
  case unfinished
  case failed

  /// In lower case, and with nothing between their parts.
  private static let words: [(ending: Ending, words: Set<String>)] = [
    (
      .finished(.complete),
      Set(words: "stop endturn stopsequence complete completed eos eostoken finish word success succeeded")
    ),
    (.finished(.toolCalls), Set(words: "toolcalls tooluse toolcall functioncall requiresaction")),
    (.finished(.waiting), Set(words: "interrupt inputrequired authrequired paused suspended")),
    (
      .finished(.length),
      Set(words: "length maxtokens maxoutputtokens modellength modelcontextwindowexceeded limit incomplete")
    ),
    (
      .finished(.filtered),
      Set(
        words: """
          contentfilter contentfiltered refusal safety recitation blocklist prohibitedcontent spii imagesafety
          imageprohibitedcontent imagerecitation sensitive guardrailintervened tripwire
          """)
    ),
    (.cancelled, Set(words: "cancelled canceled abort aborted abortedstreaming abortedtools stopped")),
    (.unfinished, Set(words: "queued inprogress submitted working running")),
    (
      .failed,
      Set(
        words: """
          error failed rejected timeout malformedfunctioncall unexpectedtoolcall toomanytoolcalls malformedresponse
          missingthoughtsignature malformedmodeloutput malformedtooluse schemaenforcementfailed
          """)
    ),
  ]

  /// Nil for no word. One that is not known is kept, so that the reader is told.
  package init?(word: String?) {
    guard let word, !word.isEmpty else { return nil }
    let key = word.folded
    let known = Self.words.first { $0.words.contains(key) }?.ending
    self = known ?? (key.hasPrefix("error") ? .failed : .finished(.other(word)))
  }

  /// - Parameter detail: What went wrong, if the server has said more than the word.
  package func event(word: String, detail: String? = nil) -> WireEvent {
    switch self {
    case .finished(let reason): .finish(reason)
    case .cancelled: .failure(Failure(.cutOff, message: "the answer was cancelled"))
    case .unfinished: .failure(Failure(.cutOff, message: "the answer is not finished (\(word))"))
    case .failed:
      .failure(Failure(.server, message: detail ?? (word.folded == "error" ? "the model stopped with an error" : word)))
    }
  }
}

extension EventList {
  /// Adds the finish reason or the failure that `word` names, if there is a word.
  ///
  /// - Parameters:
  ///   - awaitsTools: For a server that says `stop` after a call too.
  ///   - detail: What went wrong, if the word names an error.
  mutating func addFinish(_ word: String?, awaitsTools: Bool = false, detail: String? = nil) {
    guard let word, let ending = Ending(word: word) else { return }
    let isBeforeTools = awaitsTools && ending == .finished(.complete)
    add(isBeforeTools ? .finish(.toolCalls) : ending.event(word: word, detail: detail))
  }

  /// Starts a turn. One that has had content and no end was cut off.
  mutating func beginTurn() {
    if turn.hasContent, !turn.isResuming {
      if !turn.isConcluded { addCutOff("a turn stopped before it was finished, and another began") }
      add(.turnEnd)
    }
    turn.reopen()
  }

  /// Ends the turn. If neither this nor anything before it has said how, it has gone well.
  mutating func endTurn(_ word: String? = nil, awaitsTools: Bool = false, detail: String? = nil) {
    if !turn.hasFailed { addFinish(word, awaitsTools: awaitsTools, detail: detail) }
    if !turn.isConcluded { addFinish("complete", awaitsTools: awaitsTools) }
    add(.turnEnd)
  }
}

extension String {
  /// Its ASCII letters and digits in lower case, so that `maxTokens` and `MAX_TOKENS` are one word.
  var folded: String { String(bytes: utf8.filter { $0.isAlphanumeric }.map { $0 | 0x20 }) }
}
