// The code that draws diagrams is a file of its own, loaded on first need. So the rest reaches it only through the host.

import MDDiagram
import MDPlayback
import MDRender
import StreamMarkdown

#if hasFeature(Embedded)
  import Host
#endif

nonisolated(unsafe) private var lent = LentText()

/// Returns the SVG, or nil if the source cannot be drawn.
@c(diagrams_draw) public func drawDiagram(_ source: Text) -> Text? {
  Diagram(drawing: String(cString: source)).flatMap { lent.lend($0.svg) }
}

/// The host also hears of a fence that is still open, so that it can load that file in time.
func svgFromHost(of block: Block) -> String? {
  #if hasFeature(Embedded)
    let svg = if let source = block.diagramSource { host_draw_diagram(source) } else { host_draw_diagram(nil) }
    return svg.map { String(cString: $0) }
  #else
    return block.diagram?.svg
  #endif
}
