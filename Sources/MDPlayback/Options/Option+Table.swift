import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// The table of options. A front takes the groups that make sense for it, and so links only the code of those.
extension Option<Settings> {
  /// What is shown. Every front has these.
  package static let content: [Self] = [
    dialect,
    .toggle(
      "join-lines", "Join the lines of a paragraph that was wrapped by hand. Default: only in a .md or .markdown file."
    ) { $0.joinsLines = $1 },
    choice(
      "reasoning", "MODE", [("show", Settings.Reasoning.show), ("hide", .hide), ("fold", .fold)],
      "Whether the model's reasoning is written. Default: show on a terminal, else hide. fold shows it only while it goes on, where output is live, and leaves a line with its duration."
    ) { $0.reasoning = $1 }
    .needing(FormName.all(but: .markdown, .code), for: "show").needing(FormName.text, for: "fold"),
    choice(
      "tools", "MODE", [("line", Reply.ToolDetail.line), ("full", .full), ("hide", .hidden)],
      "How much of a tool call is written. Default: line; full adds its arguments and its result."
    ) { ($0.toolDetail, $0.isToolDetailChosen) = ($1, true) }
    .needing(FormName.all(but: .markdown, .code), for: "full"),
    choice(
      "math", "MODE", [("unicode", MathStyle.converted), ("tex", .tex)],
      "Whether formulas are converted, or kept as TeX. Default: unicode, which is MathML in HTML."
    ) { $0.math = $1 },
    choice(
      "diagrams", "MODE", [("auto", Bool?.none), ("draw", true), ("source", false)],
      "Whether Mermaid is drawn. Default: auto, which draws in styled text, a standalone page and the web component."
    ) { $0.drawsDiagrams = $1 }
    .needing(FormName.text + FormName.pages, for: "draw"),
    .toggle("highlight", isOnByDefault: true, "Whether code is coloured.") { $0.highlights = $1 },
    list("link-hosts", "HOSTS", "The only hosts that links may lead to.") { $0.addresses.hosts = $1 }
      .needing(FormName.text + FormName.pages + [.edits]),
    list("image-origins", "ORIGINS", "The origins whose images load, such as https://cdn.example.") {
      $0.addresses.imageOrigins = $1
    }
    .needing(FormName.pages + [.edits]),
  ]

  package static let dialect = choice(
    "dialect", "NAME", [("chat", Dialect.chat), ("gfm", .gfm), ("commonmark", .commonmark)],
    "The kind of markdown. Default: chat, which is gfm with rules for what models write."
  ) { $0.dialect = $1 }

  /// How a response is decoded. Every front has these.
  package static let wire: [Self] =
    formats + [
      .toggle("first-turn", "End with the first turn, for a source that stays open after an answer.") {
        $0.endsAtFirstTurn = $1
      }
    ]

  /// Where the text is in the input.
  package static let formats: [Self] = [
    .choice(
      "from", "FORMAT", WireFormat.all.map { ($0.name, $0) },
      "How the input is framed. Default: auto, which decides from the first bytes."
    ) { $0.format = $1 },
    Self(
      "text-at", .value("POINTER"), or: "a JSON pointer such as /delta/text",
      help:
        "Where the text lies in each JSON event of an unknown server. For check, also in each record of a log. A step * stands for each element of an array."
    ) { settings, text in
      guard let format = WireFormat(textAt: text) else { return false }
      settings.format = format
      return true
    },
  ]

  /// For the fronts that wake by themselves: the command and the web component.
  package static let pacing: [Self] = [
    Self(
      "reveal", .value("PACE"), choices: ["auto", "words", "off"], or: "a number of graphemes a second",
      help: "How fast text appears. Default: auto, which smooths a stream on a terminal or a page."
    ) { settings, text in
      switch (text, Int(text)) {
      case ("auto", _): settings.pace = nil
      case ("words", _): settings.pace = .adaptiveByWord
      case ("off", _): settings.pace = .off
      case (_, let rate?) where rate > 0: settings.pace = .graphemes(perSecond: rate)
      default: return false
      }
      return true
    }
  ]

  /// The same option, which any other form refuses.
  ///
  /// - Parameter demanding: The only value that needs those forms, if not all do.
  package func needing(_ forms: [FormName], for demanding: String? = nil) -> Self {
    var option = self
    option.needs.append((demanding, forms))
    option.set = { [name, kind, set] settings, value in
      guard set(&settings, value) else { return false }
      settings.demands.removeAll { $0.name == name && $0.value != value }
      let tellsValue = if case .toggle = kind { false } else { demanding != nil }
      let demand = Settings.Demand(name: name, value: value, tellsValue: tellsValue, forms: forms)
      if demanding == nil || demanding == value { settings.demands.append(demand) }
      return true
    }
    return option
  }
}

extension Settings {
  /// Sets an option as a host passes it.
  package mutating func set(_ name: String, to value: String, among options: [Option<Settings>]) throws(OptionError) {
    guard let option = options.first(where: { $0.name == name }) else {
      throw OptionError("there is no option '\(name)'")
    }
    try option.apply(value, to: &self, spelled: "'\(name)'")
  }
}
