import StreamMarkdown

extension Block.Alert {
  package var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}
