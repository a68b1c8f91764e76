import MDChat
import MDPlayback
import MDRender
import StreamMarkdown
import StreamWire

/// One answer on a page: bytes go in, are paced, and come out as patches.
final class Session {
  static let options = Option.content + Option.pacing + Input.options

  let playback: Playback
  var input: Input

  init(settings chosen: Settings) {
    var settings = chosen
    settings.pace = chosen.pace ?? .adaptive
    settings.drawsDiagrams = chosen.drawsDiagrams ?? true
    input = Input(settings: settings)
    playback = Playback(settings: settings, form: RendererForm(patchesWith: settings))
    playback.begin(Turn())
  }
}
