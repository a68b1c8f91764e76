#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import SwiftUI

  /// For what may be wider than the screen. Its scroll bar flashes, as a sign that there is more.
  @available(macOS 14, iOS 17, *)
  struct Sideways<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View {
      ScrollView(.horizontal) { content }.scrollIndicatorsFlash(onAppear: true)
    }
  }
#endif
