import MDBytes

/// Says which of a model's addresses may become links, and which images may load.
public struct AddressPolicy: Hashable, Sendable {
  /// In lower case.
  public var schemes: Set<String> = ["http", "https", "mailto"]
  /// Whether an address with no scheme and no host may be a link.
  public var allowsRelative = true
  /// If not nil, links may lead to these hosts alone. In lower case.
  public var hosts: Set<String>?
  /// The origins, such as `https://cdn.example`, whose images load; `https:` allows all of a scheme's. Any other image
  /// is a link, since loading one can leak the conversation.
  public var imageOrigins: Set<String> = []

  /// Allows web, mail and relative links, and loads no image.
  public init() {}

  /// False too for an address that a browser might read differently, such as one with a control character.
  public func allowsLink(to address: String) -> Bool {
    guard let parts = Parts(address) else { return false }
    guard parts.scheme != nil || parts.authority != nil else { return allowsRelative }
    // `//host` takes the scheme of the page, which may be either.
    guard parts.scheme.map(schemes.contains) ?? schemes.isSuperset(of: ["http", "https"]) else { return false }
    guard let hosts else { return true }
    return parts.authority.map { hosts.contains($0) || hosts.contains(String($0.prefix { $0 != ":" })) } ?? false
  }

  /// Whether ``imageOrigins`` covers the address.
  public func allowsImage(at address: String) -> Bool {
    guard let parts = Parts(address), let scheme = parts.scheme, let authority = parts.authority else { return false }
    return imageOrigins.contains("\(scheme)://\(authority)") || imageOrigins.contains("\(scheme):")
  }

  /// Whether the address names its scheme, so that it means something outside a page.
  static func isAbsolute(_ address: String) -> Bool { Parts(address)?.scheme != nil }

  private struct Parts {
    var scheme: String?
    /// Empty if it holds a user name or a backslash, with which one host can pass for another.
    var authority: String?

    /// Nil if a browser might read the address differently.
    init?(_ address: String) {
      let bytes = Array(address.utf8)
      guard !bytes.contains(where: { $0 < .space }), bytes.first != .space else { return nil }
      let colon = bytes.skipping(from: 0) { !$0.isAny(of: ":/\\?#") }
      let start = bytes.has(":", at: colon) ? colon + 1 : 0
      if start > 0 { scheme = String(bytes: bytes[..<colon]).lowercased() }
      let host = bytes.skipping(from: start) { $0 == "/" || $0 == "\\" }
      guard host - start >= 2 else { return }
      let text = bytes[host..<bytes.skipping(from: host) { !$0.isAny(of: "/?#") }]
      let isPlain = bytes.has("//", at: start) && !text.contains { $0.isAny(of: "@\\") }
      authority = isPlain ? String(bytes: text).lowercased() : ""
    }
  }
}
