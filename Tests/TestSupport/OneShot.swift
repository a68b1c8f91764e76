import CCmark
import Foundation
import StreamMarkdown

/// cmark-gfm's parse of a whole text: the reference for the engine, with which it shares no code.
public enum OneShot {
  public static func html(of text: String, dialect: Dialect) -> String {
    withTree(of: text, dialect: dialect) { root in
      let html = cmark_render_html(root, CMARK_OPT_UNSAFE, nil)
      defer { free(html) }
      return string(html)
    }
  }

  /// The tree in the form of `debugDescription`, without ranges.
  public static func tree(of text: String, dialect: Dialect) -> String {
    withTree(of: text, dialect: dialect) { children(of: $0, indent: "") }
  }

  private static func withTree(of text: String, dialect: Dialect, _ body: (NodePointer?) -> String) -> String {
    // Other tests run streams at the same time, so this parse takes its turn with theirs.
    let root = withExclusiveCMark {
      cmark_gfm_core_extensions_ensure_registered()
      let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
      defer { cmark_parser_free(parser) }
      let names: [String] = dialect == .commonmark ? [] : ["table", "strikethrough", "autolink", "tasklist"]
      for name in names { cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name)) }
      cmark_parser_feed(parser, text, text.utf8.count)
      return cmark_parser_finish(parser)
    }
    defer { cmark_node_free(root) }
    return body(root)
  }

  private static func children(of parent: NodePointer?, indent: String) -> String {
    var dump = ""
    var next = cmark_node_first_child(parent)
    while let node = next {
      next = cmark_node_next(node)
      let (type, literal) = (string(cmark_node_get_type_string(node)), string(cmark_node_get_literal(node)))
      if type == "text", literal.isEmpty { continue }
      dump += indent + summary(of: node, type: type, literal: literal) + "\n"
      if type.hasSuffix("_block") {
        let lines = literal.utf8.split(separator: 10, omittingEmptySubsequences: false).dropLast()
        dump += lines.map { "\(indent)  \(quoted(String(decoding: $0, as: UTF8.self)))\n" }.joined()
      }
      dump += children(of: node, indent: indent + "  ")
    }
    return dump
  }

  private static func summary(of node: NodePointer, type: String, literal: String) -> String {
    switch type {
    case "text", "code": return "\(type) \(quoted(literal))"
    case "html_inline": return "html \(quoted(literal))"
    case "heading": return "heading \(cmark_node_get_heading_level(node))"
    case "code_block": return "code" + optional(string(cmark_node_get_fence_info(node)))
    case "link", "image":
      return "\(type) \(quoted(string(cmark_node_get_url(node))))" + optional(string(cmark_node_get_title(node)))
    case "list":
      let isBulleted = cmark_node_get_list_type(node) == CMARK_BULLET_LIST
      return "list \(isBulleted ? "bulleted" : "from \(cmark_node_get_list_start(node))") "
        + (cmark_node_get_list_tight(node) == 0 ? "loose" : "tight")
    case "item": return "item" + number(of: node)
    case "tasklist":
      return "item" + number(of: node)
        + (cmark_gfm_extensions_get_tasklist_item_checked(node) ? " checked" : " unchecked")
    case "table":
      let letters = UnsafeBufferPointer(
        start: cmark_gfm_extensions_get_table_alignments(node), count: Int(cmark_gfm_extensions_get_table_columns(node))
      )
      let names: [Unicode.Scalar: String] = ["l": "left", "c": "center", "r": "right"]
      return "table " + letters.map { names[Unicode.Scalar($0)] ?? "none" }.joined(separator: ",")
    default: return renamed[type] ?? type
    }
  }

  private static func number(of item: NodePointer) -> String {
    let list = cmark_node_parent(item)
    guard cmark_node_get_list_type(list) == CMARK_ORDERED_LIST else { return "" }
    let earlier = sequence(first: item) { cmark_node_previous($0) }.count { $0 != item }
    return " \(Int(cmark_node_get_list_start(list)) + earlier)"
  }

  private static let renamed = [
    "html_block": "html", "block_quote": "quote", "thematic_break": "thematic-break", "table_header": "row",
    "table_row": "row", "table_cell": "cell", "linebreak": "line-break", "emph": "emphasis", "softbreak": "soft-break",
  ]

  private static func string(_ text: UnsafePointer<CChar>?) -> String { text.map { String(cString: $0) } ?? "" }

  private static func optional(_ text: String) -> String { text.isEmpty ? "" : " " + quoted(text) }

  private static func quoted(_ text: String) -> String {
    "\"" + text.unicodeScalars.map { $0 == "'" ? "'" : $0.escaped(asASCII: $0.value < 0xA0) }.joined() + "\""
  }
}
