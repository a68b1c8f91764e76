import MDBytes
import MDJSON

/// Puts together the arguments that Gemini streams as values at paths, such as `$.stops[0].name`.
struct PartialArguments: Sendable {
  private struct Leaf {
    /// A key, or an index with its bracket before it.
    let path: [String]
    var text = ""
    /// The source of a value that is no string.
    var literal: String?
  }

  private var leaves: [Leaf] = []

  /// Nil if there have been none.
  var json: String? { leaves.isEmpty ? nil : Self.json(of: leaves[...], depth: 0) }

  mutating func add(_ piece: JSON) {
    let path = Self.steps(of: piece["jsonPath"].string ?? "")
    guard (1...JSONError.depthLimit).contains(path.count) else { return }
    if leaves.last?.path != path { leaves.append(Leaf(path: path)) }
    if let text = piece["stringValue"].string {
      leaves[leaves.count - 1].text += text
    } else if leaves[leaves.count - 1].text.isEmpty {
      leaves[leaves.count - 1].literal = piece["numberValue"].or(piece["boolValue"]).source
    }
  }

  private static func steps(of path: String) -> [String] {
    var steps: [[UInt8]] = []
    for byte in path.utf8.dropFirst() where !byte.isAny(of: "]'") {
      if byte.isAny(of: ".[") || steps.isEmpty { steps.append([]) }
      if byte != "." { steps[steps.count - 1].append(byte) }
    }
    // `['a b']` is a key.
    return steps.map { String(bytes: $0.dropFirst().allSatisfy { $0.isDigit } ? $0[...] : $0.drop { $0 == "[" }) }
  }

  /// The leaves come in the order of the text, so those of one member stand together.
  private static func json(of leaves: ArraySlice<Leaf>, depth: Int) -> String {
    guard let first = leaves.first else { return "null" }
    guard first.path.count > depth else { return first.literal ?? JSONString.quoted(first.text) }
    let isArray = first.path[depth].hasPrefix("[")
    var members: [String] = []
    var rest = leaves
    while let step = rest.first?.path.dropFirst(depth).first {
      let group = rest.prefix { $0.path.dropFirst(depth).first == step }
      members.append((isArray ? "" : JSONString.quoted(step) + ":") + json(of: group, depth: depth + 1))
      rest = rest.dropFirst(group.count)
    }
    return isArray ? "[\(members.joined(separator: ","))]" : "{\(members.joined(separator: ","))}"
  }
}
