@_exported import Foundation

@MainActor @preconcurrency public protocol View {
  associatedtype Body: View
  @ViewBuilder var body: Body { get }
}

/// Stands for what SwiftUI draws itself.
public protocol PrimitiveView: View {}

extension PrimitiveView {
  public var body: Never { fatalError() }
}

extension Never: PrimitiveView {}
extension Optional: View, PrimitiveView where Wrapped: View {}

public struct TupleView<Content>: PrimitiveView {}
public struct ConditionalContent<First, Second>: PrimitiveView {}

@MainActor @resultBuilder public struct ViewBuilder {
  public static func buildBlock<Content: View>(_ content: Content) -> Content { content }
  public static func buildBlock<each Content: View>(_ content: repeat each Content) -> TupleView<(repeat each Content)>
  { fatalError() }
  public static func buildIf<Content: View>(_ content: Content?) -> Content? { content }
  public static func buildEither<First: View, Second: View>(first: First) -> ConditionalContent<First, Second> {
    fatalError()
  }
  public static func buildEither<First: View, Second: View>(second: Second) -> ConditionalContent<First, Second> {
    fatalError()
  }
}

public struct Spacer: PrimitiveView {
  public init(minLength: CGFloat? = nil) {}
}

public struct AnyView: PrimitiveView {
  public init(_ view: some View) {}
}

public struct HStack<Content: View>: PrimitiveView {
  public init(alignment: VerticalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {}
}

public struct VStack<Content: View>: PrimitiveView {
  public init(alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {}
}

public struct LazyVStack<Content: View>: PrimitiveView {
  public init(alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {}
}

public struct AsyncImage: PrimitiveView {
  public init<Loaded: View, Waiting: View>(
    url: URL?, @ViewBuilder content: @escaping (Image) -> Loaded, @ViewBuilder placeholder: @escaping () -> Waiting
  ) {}
}

public struct ForEach<Data: RandomAccessCollection, Content: View>: PrimitiveView {
  public init(_ data: Data, @ViewBuilder content: @escaping (Data.Element) -> Content)
  where Data.Element: Identifiable {}
  public init(
    _ data: Data, id: KeyPath<Data.Element, some Hashable>, @ViewBuilder content: @escaping (Data.Element) -> Content
  ) {}
}

public struct Image: PrimitiveView {
  public init(systemName: String) {}
  public func resizable() -> Image { self }
}

public struct Text: Sendable {
  public enum LineStyle: Hashable, Sendable { case single }

  public init(verbatim content: String) {}
  public init(_ attributedContent: AttributedString) {}
  public func font(_ font: Font?) -> Text { self }
}

extension Text: PrimitiveView {}

public struct ViewThatFits<Content: View>: PrimitiveView {
  public init(in axes: AxisSet, @ViewBuilder content: () -> Content) {}
}

extension View {
  public func frame(width: CGFloat? = nil, height: CGFloat? = nil, alignment: Alignment = .center) -> some View { self }
  public func frame(minWidth: CGFloat? = nil, maxWidth: CGFloat? = nil, alignment: Alignment = .center) -> some View {
    self
  }
  public func fixedSize(horizontal: Bool, vertical: Bool) -> some View { self }
  public func padding(_ edges: EdgeSet = .all, _ length: CGFloat? = nil) -> some View { self }
  public func scaledToFit() -> some View { self }
  public func background(alignment: Alignment = .center, @ViewBuilder content: () -> some View) -> some View { self }
  public func overlay(alignment: Alignment = .center, @ViewBuilder content: () -> some View) -> some View { self }
  public func font(_ font: Font?) -> some View { self }
  public func lineSpacing(_ lineSpacing: CGFloat) -> some View { self }
  public func tint(_ tint: Color?) -> some View { self }
  public func id(_ id: some Hashable) -> some View { self }
  public func onAppear(perform action: (() -> Void)? = nil) -> some View { self }
  public func onDisappear(perform action: (() -> Void)? = nil) -> some View { self }
  public func foregroundStyle(_ style: Color) -> some View { self }
  public func disabled(_ disabled: Bool) -> some View { self }
  public func textSelection(_ selectability: TextSelectability) -> some View { self }
  public func accessibilityElement(children: AccessibilityChildBehavior = .ignore) -> some View { self }
  public func accessibilityLabel(_ label: Text) -> some View { self }
  public func accessibilityValue(_ valueDescription: Text) -> some View { self }
  public func accessibilityAddTraits(_ traits: AccessibilityTraits) -> some View { self }
  public func accessibilityHidden(_ hidden: Bool) -> some View { self }
  public func environment<Value>(_ keyPath: WritableKeyPath<EnvironmentValues, Value>, _ value: Value) -> some View {
    self
  }
  public func transformEnvironment<Value>(
    _ keyPath: WritableKeyPath<EnvironmentValues, Value>, transform: @escaping (inout Value) -> Void
  ) -> some View { self }
  public func onChange<Value: Equatable>(
    of value: Value, initial: Bool = false, _ action: @escaping (Value, Value) -> Void
  ) -> some View {
    self
  }
  public func task(@_inheritActorContext _ action: @escaping @Sendable () async -> Void) -> some View { self }
  public func task(id: some Equatable, @_inheritActorContext _ action: @escaping @Sendable () async -> Void)
    -> some View
  { self }
}

#if canImport(UIKit)
  import UIKit

  public protocol UIViewRepresentable: PrimitiveView {
    associatedtype UIViewType: UIView
    typealias Context = RepresentableContext
    func makeUIView(context: Context) -> UIViewType
    func updateUIView(_ uiView: UIViewType, context: Context)
  }
#else
  import AppKit

  public protocol NSViewRepresentable: PrimitiveView {
    associatedtype NSViewType: NSView
    typealias Context = RepresentableContext
    func makeNSView(context: Context) -> NSViewType
    func updateNSView(_ nsView: NSViewType, context: Context)
  }
#endif

public struct RepresentableContext {}
