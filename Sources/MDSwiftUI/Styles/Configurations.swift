#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import StreamMarkdown
  import SwiftUI

  /// What `codeBlockStyle` is given.
  public struct CodeBlockConfiguration {
    /// As the fence names it.
    public let language: String?
    /// All the lines, in their colours.
    public let text: Text
    /// False while more may come.
    public let isComplete: Bool
    /// Puts the code on the pasteboard.
    public let copy: @MainActor () -> Void
  }

  /// What `tableBlockStyle` is given.
  public struct TableBlockConfiguration {
    /// One for each column.
    public let alignments: [Block.Table.Alignment?]
    /// The cells of each row, with the header first.
    public let rows: [[Text]]
  }

  /// What `quoteBlockStyle` is given.
  public struct QuoteBlockConfiguration {
    /// Nil for a plain quote.
    public let alert: Block.Alert?
    /// All that it holds, without a bar.
    public let content: AnyView
  }

  /// What `toolCallView` is given.
  public struct ToolCallConfiguration {
    /// Its name, its arguments and its result. They are untrusted.
    public let call: Reply.ToolCall
    /// The line that would be shown.
    public let text: Text
  }

  /// What `cardView` is given.
  public struct CardConfiguration {
    /// Its latest version, with the state of each action.
    public let card: Card
    /// What the reader has entered.
    public let form: Binding<CardForm>
    /// Takes an action with the values of the form, unless it cannot be taken.
    public let submit: @MainActor (Card.Action) -> Void
  }
#endif
