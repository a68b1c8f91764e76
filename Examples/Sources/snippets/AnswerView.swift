// Built where SwiftUI exists. Elsewhere, `make apple-types` checks it against declared signatures.
#if canImport(SwiftUI)
  import Foundation
  import MDChat
  import MDSwiftUI
  import MDView
  import StreamWire
  import SwiftUI

  struct AnswerView: View {
    let request: URLRequest
    @State private var live = LiveReply()
    @State private var asking: Task<Void, Never>?

    var body: some View {
      // Unlike `.task`, this goes on when the user changes tab. `live.cancel()` stops the reply.
      ScrollView { ReplyView(live) }
        .onAppear { asking = asking ?? Task { await ask() } }
    }

    private func ask() async {
      do {
        let (body, response) = try await URLSession.shared.bytes(for: request)
        let status = (response as? HTTPURLResponse)?.statusCode ?? 200
        guard status == 200 else { throw WireEvent.Failure(.http(status)) }
        await live.receive(bytes: body)
      } catch {
        await live.receive(events: AsyncThrowingStream<WireEvent, any Error> { $0.finish(throwing: error) })
      }
    }
  }

  struct ChatScreen: View {
    let chat: LiveConversation
    @State private var draft = ""

    var body: some View {
      VStack {
        ConversationView(chat)
        HStack {
          TextField("Message", text: $draft)
          Button("Send") {
            Task { [draft] in await chat.send(draft) }
            draft = ""
          }
        }
      }
    }
  }

  struct ShopScreen: View {
    let chat: LiveConversation
    let fetchPage: @MainActor (_ before: String?) async throws -> [Conversation.Message]
    let pay: @MainActor (_ payload: String?, _ values: [String: String]) async -> Bool

    var body: some View {
      ConversationView(
        chat,
        loadEarlier: { oldestID in try await fetchPage(oldestID) },
        onHostAction: { await pay($0.action.payload, $0.values) ? .done : .failed("The payment was declined.") })
    }
  }

  struct BrandedScreen: View {
    let chat: LiveConversation

    var body: some View {
      ConversationView(chat)
        .markdownTheme(light: ViewTheme(accent: 0x7A3E9D), dark: ViewTheme(accent: 0xC9A0E8, basedOn: .dark))
        .codeBlockStyle { block in
          VStack(alignment: .leading) {
            block.text
            Button("Copy the code") { block.copy() }
          }
        }
    }
  }
#endif
