import CGtk
import MDView
import StreamWire

/// A file that goes with a prompt.
final class AttachmentView: RowView {
  let widget = Widget.row()

  init(in context: RowContext) {}

  func show(_ row: Row) {
    guard case .attachment(let file) = row.content else { return }
    widget.setChildren([.chip(for: file)])
    widget.markMatches(of: row)
  }
}

extension Widget {
  static func chip(for file: WireEvent.Attachment, controls: [Widget] = []) -> Widget {
    let name = label(file.name ?? Presentation.Phrase.file.text)
    gtk_label_set_ellipsize(name.opaque, PANGO_ELLIPSIZE_MIDDLE)
    let icon = Widget(gtk_image_new_from_icon_name("mail-attachment-symbolic"))
    return row([icon, name.styled("caption")] + controls).styled("chip")
  }
}
