import CGtk
import Foundation
import StreamWire

/// The files that will go with the next prompt.
@MainActor final class AttachmentTray {
  /// A file is kept within the conversation, which is saved as a whole.
  private static let sizeLimit = 4_000_000

  let widget = Widget.column(spacing: 4).hidden()
  var attachments: [WireEvent.Attachment] = [] {
    didSet { show(problem: nil) }
  }

  func choose() {
    let parent = UnsafeMutablePointer<GtkWindow>(gtk_widget_get_root(widget.pointer))
    let chooser = gtk_file_chooser_native_new("Attach a file", parent, GTK_FILE_CHOOSER_ACTION_OPEN, nil, nil)
    let address = Int(bitPattern: chooser)
    connect(UnsafeMutableRawPointer(chooser), "response") { [unowned self] response in
      defer { g_object_unref(UnsafeMutableRawPointer(bitPattern: address)) }
      guard Int32(truncatingIfNeeded: response) == GTK_RESPONSE_ACCEPT.rawValue else { return }
      guard let file = gtk_file_chooser_get_file(OpaquePointer(bitPattern: address)) else { return }
      add(URL(fileURLWithPath: String(taking: g_file_get_path(file))))
      g_object_unref(UnsafeMutableRawPointer(file))
    }
    gtk_native_dialog_show(UnsafeMutablePointer(chooser))
  }

  private func add(_ file: URL) {
    let name = file.lastPathComponent
    guard let data = try? FileHandle(forReadingFrom: file).read(upToCount: Self.sizeLimit + 1) else {
      return show(problem: "\(name) is empty, or cannot be read.")
    }
    guard data.count <= Self.sizeLimit else { return show(problem: "\(name) is larger than 4 MB.") }
    let type = String(taking: g_content_type_guess(name, Array(data), gsize(data.count), nil))
    let address = "data:\(type);base64,\(data.base64EncodedString())"
    attachments.append(WireEvent.Attachment(address: address, mediaType: type, name: name))
  }

  private func show(problem: String?) {
    let chips = attachments.enumerated().map { index, file in
      let remove = Widget.icon("window-close", "Remove") { [unowned self] in attachments.remove(at: index) }
      return Widget.chip(for: file, controls: [remove]).aligned(GTK_ALIGN_START)
    }
    let notes = problem.map { [Widget.note($0).styled("failed").styled("caption")] } ?? []
    widget.setChildren(chips + notes)
    widget.isVisible = !chips.isEmpty || problem != nil
  }
}
