// Built where SwiftUI exists. Elsewhere, `make apple-types` checks it against declared signatures.
#if canImport(SwiftUI)
  import Foundation
  import MDChat
  import MDSwiftUI
  import SwiftUI

  struct AnswerView: View {
    let request: URLRequest
    @State private var live = LiveReply()

    var body: some View {
      ScrollView { ReplyView(live) }
        .task {
          guard let (body, _) = try? await URLSession.shared.bytes(for: request) else { return }
          await live.receive(bytes: body)
        }
    }
  }
#endif
