import MDBytes
import MDChat
import MDRender

/// The whole of a kept answer so far, in each look that a host asks for. A view renders only what has changed.
package final class Views {
  private enum View {
    case text(WholeText)
    case html(WholeHTML)
  }

  /// A window that is resized asks for many widths, and a layout for a few in turn.
  private static let keptCount = 4
  /// Those that can differ between two views of one reply.
  private static let optionNames: Set = [
    "to", "width", "colors", "hyperlinks", "theme", "math", "diagrams", "highlight",
  ]
  private static let options = (Option.output + Option.content).filter { optionNames.contains($0.name) }

  /// The one that was used last is last.
  private var views: [(look: String, view: View)] = []
  private var settings: Settings
  private let capabilities: Capabilities

  package init(settings: Settings, capabilities: Capabilities) {
    self.settings = settings
    self.capabilities = capabilities
    // Each of these applies to the views that can honour it.
    self.settings.demands = []
    self.settings.form = .html
  }

  /// - Parameter look: Options, such as `to=ansi width=80`.
  package func write(_ reply: Reply, as look: String, into output: inout ByteBuffer) throws(OptionError) {
    let known = views.firstIndex { $0.look == look }.map { views.remove(at: $0).view }
    let snapshot = reply.snapshot(showsReasoning: settings.reasoning == .show)
    let view: View
    if let known { view = consume known } else { view = try makeView(for: look) }
    switch consume view {
    case .text(var text):
      text.write(snapshot, into: &output)
      views.append((look, .text(text)))
    case .html(var html):
      html.write(snapshot, into: &output)
      views.append((look, .html(html)))
    }
    if views.count > Self.keptCount { views.removeFirst() }
  }

  private func makeView(for look: String) throws(OptionError) -> View {
    var settings = settings
    for pair in look.split(separator: " ") {
      let name = pair.prefix { $0 != "=" }
      try settings.set(String(name), to: String(pair.dropFirst(name.count + 1)), among: Self.options)
    }
    let form = settings.form ?? .html
    try settings.refuseDemands(beyond: form)
    switch form {
    case .html: return .html(WholeHTML(options: settings.htmlOptions))
    case .ansi, .plain: return .text(WholeText(options: settings.textOptions(for: capabilities)))
    default: throw OptionError("a snapshot has the form html, plain or ansi, not \(form.rawValue)")
    }
  }
}
