#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDChat
  import MDFoundation
  import MDView
  import SwiftUI

  #if canImport(UIKit)
    import UIKit
  #else
    import AppKit
  #endif

  /// A conversation in one scrolling text view, in which a selection can span blocks and is copied as markdown.
  @available(macOS 14, iOS 17, *)
  @MainActor public struct SelectableTextView {
    private let conversation: Conversation
    private let options: Presentation.Options
    @Environment(\.markdownAppearance) private var appearance
    @Environment(\.colorScheme) private var scheme
    @ScaledMetric private var size: CGFloat = Platform.bodySize

    /// Give it each version. For one reply, pass `Conversation(messages: [.reply(reply)])`.
    public init(_ conversation: Conversation, options: Presentation.Options = .init()) {
      self.conversation = conversation
      self.options = options
    }

    private func update(_ view: EditedTextView?) {
      view?.show(conversation, options: options, theme: appearance.theme(for: scheme), size: size)
    }
  }

  #if canImport(UIKit)
    @available(macOS 14, iOS 17, *)
    extension SelectableTextView: UIViewRepresentable {
      /// Makes the UIKit view.
      public func makeUIView(context: Context) -> UITextView {
        let view = EditedTextView()
        view.isEditable = false
        return view
      }

      /// Applies the edits since the last update.
      public func updateUIView(_ view: UITextView, context: Context) {
        update(view as? EditedTextView)
      }
    }
  #else
    @available(macOS 14, iOS 17, *)
    extension SelectableTextView: NSViewRepresentable {
      /// Makes the AppKit view.
      public func makeNSView(context: Context) -> NSScrollView {
        let view = EditedTextView.scrollableTextView()
        (view.documentView as? EditedTextView)?.isEditable = false
        return view
      }

      /// Applies the edits since the last update.
      public func updateNSView(_ view: NSScrollView, context: Context) {
        update(view.documentView as? EditedTextView)
      }
    }
  #endif

  private final class EditedTextView: PlatformTextView {
    private var presentation = Presentation()
    private var style: (theme: ViewTheme, size: CGFloat)?

    func show(_ conversation: Conversation, options: Presentation.Options, theme: ViewTheme, size: CGFloat) {
      let storage: NSTextStorage? = textStorage
      if style?.theme != theme || style?.size != size {
        style = (theme, size)
        presentation = Presentation(options: options)
        storage?.setAttributedString(NSAttributedString(string: ""))
      }
      storage?.apply(presentation.update(to: conversation).textEdits) { theme.attributes(of: $0, in: $1, size: size) }
    }

    override func copy(_ sender: Any?) {
      let selection: NSRange = selectedRange
      Platform.copy(presentation.export(selection.location..<selection.location + selection.length, as: .markdown))
    }
  }
#endif
