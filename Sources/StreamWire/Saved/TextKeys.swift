import MDBytes
import MDJSON

/// Looks in JSON of no known kind for the answers that it may hold.
package enum TextKeys {
  package static let usual = Set(
    words: "text content output response answer completion generation prediction model_output model_response")
  private static let caseKeys = Set(words: "id custom_id prompt input model")
  /// A list of cases lies no deeper.
  private static let depthLimit = 3

  /// The pointer that would read it as a log, if it looks like one.
  package static func pointer(toAnswersIn json: JSON) -> String? {
    let isCase = json.members.contains { caseKeys.contains($0.key) }
    let own = isCase ? pointer(toStringIn: json) : nil
    return pointer(toListIn: json, depth: 0) ?? own ?? pointer(toDocumentIn: json)
  }

  /// The pointer to a record's text under a usual key.
  package static func pointer(toStringIn record: JSON) -> String? {
    record.members.first { usual.contains($0.key) && $0.value.isString }.map { "/" + $0.key }
  }

  private static func pointer(toListIn json: JSON, depth: Int) -> String? {
    if let rest = json.elements.lazy.compactMap(pointer(toStringIn:)).first { return "/*" + rest }
    return depth < depthLimit ? firstPointer(within: json) { pointer(toListIn: $0, depth: depth + 1) } : nil
  }

  /// Under any key, text of several lines and a provider's response are more than data.
  private static func pointer(toDocumentIn json: JSON) -> String? {
    if json["choices"][0]["message"].exists { return "/choices/*/message/content" }
    return json.string?.utf8.contains(.newline) == true ? "" : firstPointer(within: json, pointer(toDocumentIn:))
  }

  private static func firstPointer(within json: JSON, _ search: (JSON) -> String?) -> String? {
    let children = json.members.map { (JSONPointer.escaped($0.key), $0.value) } + json.elements.map { ("*", $0) }
    for (step, child) in children {
      if let rest = search(child) { return "/" + step + rest }
    }
    return nil
  }
}
