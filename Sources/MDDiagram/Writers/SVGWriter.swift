import MDBytes

/// Writes a drawing as inline SVG.
///
/// It uses presentation attributes and no ids, so it works under a strict Content Security Policy and many times on
/// one page.
enum SVGWriter {
  static func element(for drawing: Diagram.Drawing) -> String {
    let width = number(drawing.width)
    let height = number(drawing.height)
    var svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" role=\"img\""
    svg += attribute("aria-label", escaped(drawing.alternative))
    svg += attribute("viewBox", "0 0 " + width + " " + height)
    svg += attribute("width", width) + attribute("height", height)
    svg += "><g fill=\"none\" stroke=\"currentColor\" stroke-linejoin=\"round\">"
    for path in drawing.paths { svg += element(for: path) }
    svg +=
      "</g><g fill=\"currentColor\" font-family=\"system-ui, sans-serif\" text-anchor=\"middle\" direction=\"ltr\">"
    for text in drawing.texts { svg += element(for: text) }
    return svg + "</g></svg>"
  }

  private static func element(for path: Path) -> String {
    var data = "M"
    for point in path.points { data += " " + number(point.x) + "," + number(point.y) }
    var element = "<path" + attribute("d", path.isClosed ? data + "Z" : data)
    if path.fillOpacity > 0 {
      element += attribute("fill", "currentColor") + attribute("fill-opacity", number(path.fillOpacity))
    }
    if path.strokeOpacity < 1 { element += attribute("stroke-opacity", number(path.strokeOpacity)) }
    if path.lineWidth != 1 { element += attribute("stroke-width", number(path.lineWidth)) }
    if path.isDashed { element += attribute("stroke-dasharray", "4") }
    return element + "/>"
  }

  private static func element(for text: Diagram.Drawing.Text) -> String {
    let baseline = text.position.y + text.fontSize * 0.35
    var element = "<text" + attribute("x", number(text.position.x)) + attribute("y", number(baseline))
    element += attribute("font-size", number(text.fontSize))
    if !text.isCentered { element += attribute("text-anchor", "start") }
    return element + ">" + escaped(text.string) + "</text>"
  }

  private static func attribute(_ name: String, _ value: String) -> String { " " + name + "=\"" + value + "\"" }

  /// At most two decimals. Embedded Swift cannot print a `Double`.
  private static func number(_ value: Double) -> String {
    let hundredths = Int64(abs(value) * 100 + 0.5)
    var text = (value < 0 ? "-" : "") + String(hundredths / 100)
    if hundredths % 100 != 0 { text += "." + String(hundredths / 10 % 10) }
    if hundredths % 10 != 0 { text += String(hundredths % 10) }
    return text
  }

  /// An equals sign is escaped too, so that no filter further on takes a label for an attribute.
  private static func escaped(_ text: String) -> String {
    var bytes: [UInt8] = []
    for byte in text.utf8 {
      if byte.isAny(of: "<>&\"'=") { bytes += ("&#" + String(byte) + ";").utf8 } else { bytes.append(byte) }
    }
    return String(bytes: bytes)
  }
}
