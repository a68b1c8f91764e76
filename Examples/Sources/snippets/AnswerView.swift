// Built only where SwiftUI exists, which is on no platform that CI has.
#if canImport(SwiftUI)
  import MDChat
  import MDFoundation
  import MDRender
  import StreamMarkdown
  import SwiftUI

  struct AnswerView: View {
    let live: LiveReply
    @State private var model = ReplyModel()

    var body: some View {
      VStack(alignment: .leading) {
        ForEach(model.reply.parts) { part in
          if case .text(let markdown) = part.content {
            ForEach(markdown.blocks) { BlockView(block: $0).equatable() }
          }
        }
      }
      .task { await model.follow(live) }
    }
  }

  struct BlockView: View, Equatable {
    nonisolated let block: Block

    var body: some View { Text(AttributedString(runs: RunBuilder().runs(of: block))) }
  }
#endif
