#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDChat
  import MDFoundation
  import MDView

  #if canImport(UIKit)
    import UIKit
  #else
    import AppKit
  #endif

  /// A text view that follows a conversation by its text edits.
  final class EditedTextView: PlatformTextView {
    struct Style: Equatable {
      let theme: ViewTheme
      let size: CGFloat
    }

    private var presentation = Presentation()
    private var shownStyle: Style?
    private var follower = TailFollower()

    func show(_ conversation: Conversation, options: Presentation.Options, style: Style) {
      let storage: NSTextStorage? = textStorage
      guard let storage else { return }
      follower.move(to: Platform.geometry(of: self))
      if options.fingerprint != presentation.options.fingerprint {
        presentation = Presentation(options: options)
        storage.setAttributedString(NSAttributedString(string: ""))
      }
      if style != shownStyle { restyle(storage, as: style) }
      let edits = presentation.update(to: conversation).textEdits
      storage.apply(edits) { style.theme.attributes(of: $0, in: $1, size: style.size) }
      guard follower.isFollowing, !edits.isEmpty else { return }
      scrollRangeToVisible(NSRange(location: storage.length, length: 0))
      follower.move(to: Platform.geometry(of: self))
    }

    override func copy(_ sender: Any?) {
      let selection: NSRange = selectedRange
      Platform.copy(presentation.export(selection.location..<selection.location + selection.length, as: .markdown))
    }

    /// The text stays, and with it the selection.
    private func restyle(_ storage: NSTextStorage, as style: Style) {
      shownStyle = style
      storage.beginEditing()
      presentation.forEachRun { run, format, range in
        storage.setAttributes(style.theme.attributes(of: run, in: format, size: style.size), range: NSRange(range))
      }
      storage.endEditing()
    }
  }
#endif
