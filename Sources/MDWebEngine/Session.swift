import MDChat
import MDPlayback
import MDRender
import StreamMarkdown
import StreamWire

/// One answer on a page: text or bytes go in, are paced, and come out as patches.
final class Session {
  /// What has been chosen for the next one.
  struct Choices {
    var settings = Settings()
    var annotation = HTMLOptions.Annotation()
  }

  let playback: Playback
  /// Set once it has had a provider's bytes.
  var decoder: WireDecoder?

  init(_ choices: Choices) {
    var settings = choices.settings
    settings.pace = settings.pace ?? .adaptive
    settings.drawsDiagrams = settings.drawsDiagrams ?? true
    settings.keepsAnswer = true
    // The page folds reasoning, and the reader can open it again.
    if settings.reasoning == .fold { settings.reasoning = .show }
    var options = settings.htmlOptions
    options.annotation = choices.annotation
    options.svg = { svgFromHost(of: $0) }
    playback = Playback(settings: settings, form: RendererForm(patchesWith: settings, options: options))
    playback.begin(Turn())
  }
}
