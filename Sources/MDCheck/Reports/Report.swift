import MDChat
import MDRender
import StreamWire

/// What ``Checker/check(_:)`` found.
public struct Report: Hashable, Sendable {
  /// Why the sample could not be read. If set, nothing was checked.
  public internal(set) var problem: String?
  /// How the answer ended, as any other front would tell it.
  public internal(set) var outcome: Reply.Outcome?
  /// The promises that the library broke. Each is a bug in the library.
  public internal(set) var faults: [Fault] = []
  /// What is wrong with the answer itself.
  public internal(set) var findings: [Finding] = []
  /// The markdown in which the findings count their lines.
  public internal(set) var markdown = ""
  /// Why the model stopped, if that was recorded.
  public internal(set) var finishReason: WireEvent.FinishReason?
  /// What a reader would see.
  public internal(set) var rendering = Rendering(text: "", html: "", ending: "")
  /// In deltas of four bytes: the frames, and those that took back text that had been shown.
  public internal(set) var frameCount = 0
  /// Of those frames, the ones that took text back.
  public internal(set) var retractionCount = 0
  /// Whether it has neither text nor a call.
  package internal(set) var lacksAnswer = false

  /// Whether the sample was read, and has no fault and no finding.
  public var isClean: Bool { problem == nil && faults.isEmpty && findings.isEmpty }
}

/// A promise that the library broke on a sample.
public struct Fault: Hashable, Sendable, CustomStringConvertible {
  /// The promises that a replay can verify.
  @nonexhaustive
  public enum Promise: String, Hashable, Sendable {
    case exact = "Exact", stable = "Stable", safePrefix = "Safe prefix", whole = "Whole"
  }

  /// The promise that was broken.
  public let promise: Promise
  /// Where and how. It is safe to print.
  public let message: String

  init(_ promise: Promise, _ message: String) {
    self.promise = promise
    self.message = message.withVisibleControls
  }

  /// The promise and the message.
  public var description: String { "\(promise.rawValue) is broken: \(message)" }
}

/// What a reader would see, in the forms that an expected file keeps.
public struct Rendering: Hashable, Sendable {
  /// Plain text at 80 columns.
  public let text: String
  /// Without highlighting.
  public let html: String
  /// `complete`, or why the answer is not.
  public let ending: String
}
