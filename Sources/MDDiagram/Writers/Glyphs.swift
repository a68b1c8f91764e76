/// The directions in which lines leave a cell.
struct Arms: OptionSet {
  let rawValue: UInt8

  static let up = Arms(rawValue: 1)
  static let right = Arms(rawValue: 2)
  static let down = Arms(rawValue: 4)
  static let left = Arms(rawValue: 8)
  static let vertical: Arms = [.up, .down]
  static let horizontal: Arms = [.left, .right]
  static let all: Arms = [.vertical, .horizontal]

  var isStraight: Bool { self == .vertical || self == .horizontal }
}

extension Arms {
  init(step: Cell) {
    if step.y == 0 {
      self = step.x < 0 ? .left : .right
    } else {
      self = step.y < 0 ? .up : .down
    }
  }
}

/// The characters that a diagram is drawn with. A table for lines has one for each value of `Arms`.
struct Glyphs {
  typealias Table = [Unicode.Scalar]

  let square: Table
  let round: Table
  let dotted: Table
  let thick: Table
  /// A thick upright line that thin ones meet.
  let active: Table
  let slanted: Table
  let doubleSided: Table
  let doubleEnded: Table
  let note: Table
  /// Pointing up, right, down and left.
  let arrows: Table
  let openArrows: Table
  let triangles: Table
  /// A circle, a cross, a diamond, a hollow diamond, a start and a stop.
  let symbols: Table

  static let unicode = Glyphs(
    square: table(" │─└││┌├─┘─┴┐┤┬┼"), round: table(" │─╰││╭├─╯─┴╮┤┬┼"), dotted: table(" ┆┄╰┆┆╭├┄╯┄┴╮┤┬┼"),
    thick: table(" ┃━┗┃┃┏┣━┛━┻┓┫┳╋"), active: table(" ┃─┖┃┃┎┠─┚─┸┒┨┰╂"), slanted: table(" │─╲││╱├─╱─┴╲┤┬┼"),
    doubleSided: table(" ║─╙║║╓╟─╜─┴╖╢┬┼"), doubleEnded: table(" │═╘││╒├═╛═╧╕┤╤┼"), note: table(" ╎╌└╎╎┌├╌┘╌┴┐┤┬┼"),
    arrows: table("▲►▼◄"),
    openArrows: table("^>v<"), triangles: table("△▷▽◁"), symbols: table("○×◆◇●◉"))

  static let ascii = Glyphs(
    square: table(" |-+||++-+-+++++"), round: table(" |-+||++-+-+++++"), dotted: table(" :.+::++.+.+++++"),
    thick: table(" #=+##++=+=+++++"), active: table(" #-+##+#-+-++#++"), slanted: table(" |-\\||/+-/-+\\+++"),
    doubleSided: table(" |-+||++-+-+++++"), doubleEnded: table(" |=+||++=+=+++++"), note: table(" :.+::++.+.+++++"),
    arrows: table("^>v<"),
    openArrows: table("^)v("), triangles: table("A]V["), symbols: table("ox*o*@"))

  private static func table(_ characters: String) -> Table { Array(characters.unicodeScalars) }

  func table(for stroke: Stroke) -> Table {
    stroke == .dotted ? dotted : stroke == .thick ? thick : round
  }

  func table(for shape: Shape) -> Table {
    switch shape {
    case .rounded, .stadium, .circle, .doubleCircle, .start, .stop: round
    case .cylinder: doubleEnded
    case .diamond, .hexagon: slanted
    case .subroutine: doubleSided
    case .note: note
    case .bar: thick
    default: square
    }
  }

  func symbol(for shape: Shape) -> Unicode.Scalar? {
    shape == .start ? symbols[4] : shape == .stop ? symbols[5] : nil
  }

  /// Nil for a marker that text writes as a caption, or not at all.
  func symbol(for marker: Marker, pointing direction: Arms) -> Unicode.Scalar? {
    let index = direction.rawValue.trailingZeroBitCount
    switch marker {
    case .arrow: return arrows[index]
    case .openArrow: return openArrows[index]
    case .triangle: return triangles[index]
    case .circle: return symbols[0]
    case .cross: return symbols[1]
    case .diamond: return symbols[2]
    case .hollowDiamond: return symbols[3]
    default: return nil
    }
  }
}
