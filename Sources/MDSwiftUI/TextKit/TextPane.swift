#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  #if canImport(UIKit)
    import UIKit
  #else
    import AppKit
  #endif

  /// Holds the text view of UIKit or AppKit.
  @MainActor struct TextPane {
    let conversation: Conversation
    let options: Presentation.Options
    let style: EditedTextView.Style
  }

  #if canImport(UIKit)
    extension TextPane: UIViewRepresentable {
      func makeUIView(context: Context) -> EditedTextView {
        let view = EditedTextView()
        view.isEditable = false
        return view
      }

      func updateUIView(_ view: EditedTextView, context: Context) {
        view.show(conversation, options: options, style: style)
      }
    }
  #else
    extension TextPane: NSViewRepresentable {
      func makeNSView(context: Context) -> NSScrollView {
        let view = EditedTextView.scrollableTextView()
        (view.documentView as? EditedTextView)?.isEditable = false
        return view
      }

      func updateNSView(_ view: NSScrollView, context: Context) {
        (view.documentView as? EditedTextView)?.show(conversation, options: options, style: style)
      }
    }
  #endif
#endif
