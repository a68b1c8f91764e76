import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// The options that the C library and the web component have in common.
struct ReplySettings {
  var dialect = Dialect.chat
  var showsReasoning = false
  var toolDetail = Reply.ToolDetail.line
  var math = MathStyle.converted
  var highlights = true
  /// Nil leaves it to the form of output.
  var drawsDiagrams: Bool?
  var addresses = AddressPolicy()

  mutating func set(_ option: Option) throws(OptionError) {
    switch option.name {
    case "dialect": dialect = try option.choice(of: [("chat", .chat), ("gfm", .gfm), ("commonmark", .commonmark)])
    case "reasoning": showsReasoning = try option.choice(of: [("show", true), ("hide", false)])
    case "tools": toolDetail = try option.choice(of: [("line", .line), ("full", .full), ("hide", .hidden)])
    case "math": math = try option.choice(of: [("unicode", .converted), ("tex", .tex)])
    case "diagrams": drawsDiagrams = try option.choice(of: [("auto", nil), ("draw", true), ("source", false)])
    case "highlight": highlights = try option.isOn()
    case "link-hosts": addresses.hosts = option.words
    case "image-origins": addresses.imageOrigins = option.words
    default: throw option.unknownName
    }
  }

  var htmlOptions: HTMLOptions {
    var options = HTMLOptions()
    options.math = math
    options.addresses = addresses
    if !highlights { options.highlighter = nil }
    return options
  }

  func reply(definitions: MarkdownStream.DefinitionScope) -> Reply {
    var reply = Reply(id: "", dialect: dialect, definitions: definitions)
    reply.toolDetail = toolDetail
    return reply
  }

  func decoder(of format: WireFormat) -> WireDecoder {
    WireDecoder(format: format, streamsJSONAnswers: dialect.rules.contains(.bareJSON))
  }
}
