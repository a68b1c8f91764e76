import Foundation

public struct Canvas: PrimitiveView {
  public init(renderer: @escaping (inout GraphicsContext, CGSize) -> Void) {}
}

public struct RoundedRectangle: PrimitiveView {
  public init(cornerRadius: CGFloat) {}
  public func fill(_ content: Color) -> some View { self }
}

public struct Path {
  public init() {}
  public init(_ rect: CGRect) {}
  public mutating func addLines(_ lines: [CGPoint]) {}
  public mutating func closeSubpath() {}
}

public enum CGLineCap { case butt, round }
public enum CGLineJoin { case miter, round }

public struct StrokeStyle {
  public init(lineWidth: CGFloat = 1, lineCap: CGLineCap = .butt, lineJoin: CGLineJoin = .miter, dash: [CGFloat] = []) {
  }
}

public struct GraphicsContext {
  public enum Shading { case foreground }

  public struct ResolvedText {
    public func firstBaseline(in size: CGSize) -> CGFloat { 0 }
  }

  public var opacity: Double

  public mutating func scaleBy(x: CGFloat, y: CGFloat) {}
  public func fill(_ path: Path, with shading: Shading) {}
  public func stroke(_ path: Path, with shading: Shading, style: StrokeStyle) {}
  public func resolve(_ text: Text) -> ResolvedText { ResolvedText() }
  public func draw(_ text: Text, at point: CGPoint, anchor: UnitPoint = .center) {}
  public func draw(_ text: ResolvedText, at point: CGPoint, anchor: UnitPoint = .center) {}
}
