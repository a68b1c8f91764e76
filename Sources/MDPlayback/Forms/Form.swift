import MDBytes
import MDChat
import MDRender

/// Writes one form of output, for all the turns of an input.
package protocol Form: AnyObject {
  /// Starts anew for a turn, and says how it will write that.
  func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner

  /// Adds the next frame. To keep memory flat, it has the reply let go of all that it has written.
  func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer)

  /// Adds what follows the last turn. Returns what the user asked for and did not get, if anything.
  func close(into output: inout ByteBuffer) -> Lack?
}

/// What the user asked for and did not get.
package struct Lack {
  package let message: String
  /// That of the run, unless the answer has a fault of its own.
  package var status = Reply.Outcome.Status.failed
}

/// How a form writes a turn. That decides what a link definition does to the text before it.
package enum Manner: Equatable {
  /// It only appends, and a definition does not reach back. A blank line parts two turns.
  case text
  /// The same, and it repaints its last rows.
  case live
  /// It only appends, and waits at a `[label]` until no definition can come.
  case waitsForDefinitions
  /// It can change what it has written.
  case revises
  /// It only appends, and reads no links.
  case verbatim
}

/// A form that has a renderer for each turn.
package final class RendererForm<Base: ByteRenderer>: Form {
  @exclusivity(unchecked) private var renderer: Base
  private let make: (_ earlier: Base?) -> Base
  private let manner: Manner
  private let showsReasoning: Bool

  init(settings: Settings, manner: Manner, make: @escaping (_ earlier: Base?) -> Base) {
    renderer = make(nil)
    self.make = make
    self.manner = manner
    showsReasoning = settings.reasoning == .show
  }

  package func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner {
    renderer = make(renderer)
    return manner
  }

  package func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    reply.draw(with: &renderer, showsReasoning: showsReasoning, at: frame, into: &output)
  }

  package func close(into output: inout ByteBuffer) -> Lack? { nil }
}

extension RendererForm<SourceRenderer> {
  package convenience init(markdownShowingControls showsControls: Bool) {
    self.init(settings: Settings(), manner: .verbatim) { SourceRenderer(showsControls: showsControls, following: $0) }
  }
}

extension RendererForm<PatchRenderer> {
  package convenience init(patchesWith settings: Settings, options: HTMLOptions) {
    self.init(settings: settings, manner: .revises) { earlier in
      earlier.map { PatchRenderer(following: $0) } ?? PatchRenderer(options: options)
    }
  }
}
