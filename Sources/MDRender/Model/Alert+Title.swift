import StreamMarkdown

extension Block.Alert {
  var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}
