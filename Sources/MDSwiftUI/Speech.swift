#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Accessibility
  import Foundation
  import MDView
  import SwiftUI

  @available(macOS 14, iOS 17, *)
  enum Speech {
    /// At a low priority it waits its turn. At the default, each sentence would cut off the one before.
    @MainActor static func announce(_ sentence: String) {
      var text = AttributedString(sentence)
      text.accessibilitySpeechAnnouncementPriority = .low
      AccessibilityNotification.Announcement(text).post()
    }
  }

  @available(macOS 14, iOS 17, *)
  extension View {
    /// Makes it one element, which a screen reader reads as it would the item's row.
    func spoken(as item: PresentationModel.Item, in model: PresentationModel) -> some View {
      let spoken = model.index(of: item).map { model.presentation.accessibility(ofRowAt: $0) }
      let label = spoken?.label ?? ""
      let description = spoken?.description ?? ""
      return accessibilityElement(children: .combine)
        .accessibilityLabel(Text(verbatim: label.isEmpty ? description : label))
        .accessibilityValue(Text(verbatim: label.isEmpty ? "" : description))
        .accessibilityAddTraits(spoken?.headingLevel == nil ? [] : .isHeader)
    }
  }
#endif
