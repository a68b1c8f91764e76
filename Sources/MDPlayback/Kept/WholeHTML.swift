import MDBytes
import MDJSON
import MDRender

/// Applies patches as a page does, but to text.
struct WholeHTML {
  private var renderer: PatchRenderer
  private var entries: [[UInt8]] = []

  init(options: HTMLOptions) {
    renderer = PatchRenderer(options: options)
  }

  mutating func write(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    var line = ByteBuffer()
    renderer.render(snapshot, into: &line)
    apply((try? JSON(parsing: Array(line))) ?? .missing)
    for entry in entries { output.append(contentsOf: entry) }
  }

  private mutating func apply(_ patch: JSON) {
    let count = patch["count"].int ?? 0
    entries.removeLast(max(0, entries.count - count))
    entries += repeatElement([], count: count - entries.count)
    for entry in patch["blocks"].elements {
      guard let index = entry["index"].int else { continue }
      entries[index].removeSubrange((entry["keep"].int ?? 0)...)
      entry["html"].appendString(to: &entries[index])
    }
  }
}
