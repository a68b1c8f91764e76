// Built only where SwiftUI exists, which is on no platform that CI has.
#if canImport(SwiftUI)
  import MDChat
  import MDFoundation
  import MDRender
  import SwiftUI

  struct AnswerView: View {
    let live: LiveReply
    @State private var model = ReplyModel()

    var body: some View {
      LazyVStack(alignment: .leading) {
        ForEach(model.reply.parts) { part in
          if case .text(let markdown) = part.content {
            ForEach(markdown.blocks) { Text(AttributedString(runs: RunBuilder().runs(of: $0))) }
          }
        }
      }
      .task { await model.follow(live) }
    }
  }
#endif
