import MDChat
import MDRender

extension Presentation.Options {
  /// As much of some options as can be compared, so that a view can tell when to make its rows anew.
  ///
  /// Of a highlighter it knows the type, of `keepsWhole` whether it is set, and of a translation a few phrases.
  public struct Fingerprint: Hashable, Sendable {
    fileprivate let highlighter: ObjectIdentifier?
    fileprivate let math: MathStyle
    fileprivate let addresses: AddressPolicy
    fileprivate let toolDetail: Reply.ToolDetail
    fileprivate let status: Status
    fileprivate let switches: [Bool]
    fileprivate let words: [String]
  }

  /// The defaults, with diagrams drawn.
  public static var graphical: Self {
    var options = Self()
    options.drawsDiagrams = true
    return options
  }

  /// What can be compared of them.
  public var fingerprint: Fingerprint {
    Fingerprint(
      highlighter: highlighter.map { ObjectIdentifier(type(of: $0)) }, math: math, addresses: addresses,
      toolDetail: toolDetail, status: status, switches: [showsReasoning, drawsDiagrams, keepsWhole != nil],
      words: [.copy, .reasoning, .sources, .status(.waiting)].map(translate))
  }
}
