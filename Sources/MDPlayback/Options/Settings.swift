import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// What `to` takes.
package enum FormName: String, CaseIterable, Sendable {
  case ansi, plain, live, html, markdown, tree, patches, edits, code

  /// Which of these is written depends on where the output goes, so each takes the options of all three.
  package static let text: [FormName] = [.ansi, .plain, .live]
  static let pages: [FormName] = [.html, .patches]

  static func all(but others: FormName...) -> [FormName] { allCases.filter { !others.contains($0) } }
}

/// What the options chose. Nil leaves a choice to where the input comes from and the output goes.
package struct Settings: Sendable {
  package enum Reasoning: Sendable { case show, hide, fold }

  /// An option that only some forms can honour.
  package struct Demand: Sendable {
    package let name: String
    let value: String
    /// Whether a refusal has to say the value too, since others would do.
    let tellsValue: Bool
    let forms: [FormName]
  }

  /// Of the output.
  package var form: FormName?
  /// Of the input.
  package var format: WireFormat?
  package var endsAtFirstTurn = false
  package var dialect = Dialect.chat
  /// Nil to join those of documents only.
  package var joinsLines: Bool?
  package var reasoning: Reasoning?
  package var toolDetail = Reply.ToolDetail.line
  /// Whether a saved conversation has these in full, folded away. A page does, unless an option says how much to show.
  var foldsReasoning = false
  var foldsCalls = false
  var isToolDetailChosen = false
  package var math = MathStyle.converted
  package var drawsDiagrams: Bool?
  package var highlights = true
  package var addresses = AddressPolicy()
  package var isUnsafe = false
  package var isStandalone = false
  /// Whether the host reads the whole answer, so that what has been written cannot be let go.
  package var keepsAnswer = false
  package var pace: RevealPace?
  package var chunkSize: Int?
  package var demands: [Demand] = []
  #if !hasFeature(Embedded)
    package var text = TextSettings()
  #endif

  package init() {}

  package var decoder: WireDecoder {
    var decoder = Intake.decoder(for: format ?? .auto, dialect: dialect)
    decoder.endsAtFirstTurn = endsAtFirstTurn
    return decoder
  }

  func showsReasoning(in turn: Turn) -> Bool { reasoning == .show || (turn.saved != nil && foldsReasoning) }

  /// Whether the options slow down an input that is all there.
  var isReplay: Bool { chunkSize != nil || pace ?? .off != .off }

  package var htmlOptions: HTMLOptions {
    var options = HTMLOptions()
    options.addresses = addresses
    options.isUnsafe = isUnsafe
    options.drawsDiagrams = drawsDiagrams ?? isStandalone
    options.math = math
    if !highlights { options.highlighter = nil }
    return options
  }

  /// Throws if the form cannot honour an option that was given.
  ///
  /// - Parameter spelling: Gives an option's name as the user writes it.
  package func refuseDemands(beyond form: FormName, spelling: (String) -> String = { "'\($0)'" }) throws(OptionError) {
    guard let demand = demands.first(where: { !$0.forms.contains(form) }) else { return }
    let option = spelling(demand.name) + (demand.tellsValue ? " " + demand.value : "")
    throw OptionError("\(option) needs the form \(demand.forms.map { $0.rawValue }.joinedByOr), not \(form.rawValue)")
  }
}
