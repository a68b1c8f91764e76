import Foundation

/// The cost of a delta against the answer's length, on logarithmic axes.
struct Plot {
  let points: [(size: Int, ours: Double, theirs: Double)]

  var svg: String {
    let grid = [1, 10, 100, 1000, 10_000].map { value in
      ##"<path d="M70 \##(y(Double(value)))H600" stroke="#d8dde3"/>"##
        + #"<text x="62" y="\#(y(Double(value)) + 4)" text-anchor="end">\#(value) µs</text>"#
    }
    let sizes = points.map { #"<text x="\#(x($0.size))" y="300" text-anchor="middle">\#($0.size / 1000) KB</text>"# }
    let lines = [
      line("re-parsing with cmark-gfm", points.map(\.theirs), color: "#c24545"),
      line("StreamMarkdown", points.map(\.ours), color: "#3b6ea5"),
    ]
    return """
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 320" width="640" font-family="sans-serif" font-size="12">
      <rect width="640" height="320" fill="#fff"/>
      <text x="70" y="18" font-weight="bold">Mean cost of a 4-byte delta, by the length of the answer</text>
      \((grid + sizes + lines).joined(separator: "\n"))
      </svg>

      """
  }

  private func x(_ size: Int) -> Int { 80 + Int(log10(Double(size) / 1000) * 205) }
  private func y(_ microseconds: Double) -> Int { 270 - Int(log10(microseconds) * 58) }

  private func line(_ name: String, _ values: [Double], color: String) -> String {
    let path = zip(points, values).map { "\(x($0.size)),\(y($1))" }.joined(separator: " ")
    return #"<polyline points="\#(path)" fill="none" stroke="\#(color)" stroke-width="2.5"/>"#
      + #"<text x="560" y="\#(y(values.last ?? 1) - 8)" text-anchor="end" fill="\#(color)">\#(name)</text>"#
  }
}
