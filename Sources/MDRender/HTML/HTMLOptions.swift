/// How HTML is written.
public struct HTMLOptions: Sendable {
  /// Which addresses become links, and which images load.
  public var addresses = AddressPolicy()
  /// Passes raw tags, images, control characters and any address, as cmark's `--unsafe` does. For trusted text only.
  public var isUnsafe = false

  public init() {}
}
