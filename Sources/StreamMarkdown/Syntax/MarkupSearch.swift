import MDBytes

extension UnsafeBufferPointer<UInt8> {
  /// The first index from `start` whose byte may mean something within a leaf, or is a control; else `count`.
  ///
  /// A dot or a colon counts only in `www.` and `://`.
  @inline(__always) func findMarkup(from start: Int) -> Int {
    var index = findSuspect(from: start)
    while index < count, self[index] == "." ? !has("www", at: index &- 3) : self[index] == ":" && !has("://", at: index)
    {
      index = findSuspect(from: index &+ 1)
    }
    return index
  }

  @inline(__always) private func findSuspect(from start: Int) -> Int {
    find(from: start) { lanes in
      // The range runs from `[` to the backtick.
      var mask = lanes.are(in: 0x5B...0x60) .| lanes.are(below: .space) .| lanes.are(UInt8(ascii: "~"))
      mask .|= lanes.are(UInt8(ascii: "*")) .| lanes.are(UInt8(ascii: "$")) .| lanes.are(UInt8(ascii: "&"))
      mask .|= lanes.are(UInt8(ascii: "<")) .| lanes.are(UInt8(ascii: "@"))
      return mask .| lanes.are(UInt8(ascii: ".")) .| lanes.are(UInt8(ascii: ":"))
    } orByByte: { byte in
      byte < .space || (0x5B...0x60).contains(byte) || (!byte.isLetter && byte.isAny(of: "~*$&<@.:"))
    }
  }
}
