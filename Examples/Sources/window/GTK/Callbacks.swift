import CGtk

/// Carries a closure through C.
private final class Callback: Sendable {
  private let body: @MainActor () -> Void

  private init(_ body: @escaping @MainActor () -> Void) {
    self.body = body
  }

  static func retained(_ body: @escaping @MainActor () -> Void) -> gpointer {
    Unmanaged.passRetained(Callback(body)).toOpaque()
  }

  /// GTK calls back on the main thread.
  static func call(_ data: gpointer?) {
    let callback = data.map { Unmanaged<Callback>.fromOpaque($0).takeUnretainedValue() }
    MainActor.assumeIsolated { callback?.body() }
  }

  static func release(_ data: gpointer?) {
    if let data { Unmanaged<Callback>.fromOpaque(data).release() }
  }
}

/// For a signal that has no argument.
func connect(_ object: gpointer?, _ signal: String, _ body: @escaping @MainActor () -> Void) {
  let handler: @convention(c) (gpointer?, gpointer?) -> Void = { _, data in Callback.call(data) }
  g_signal_connect_data(
    object, signal, unsafeBitCast(handler, to: GCallback.self), Callback.retained(body),
    { data, _ in Callback.release(data) }, GConnectFlags(rawValue: 0))
}

/// Runs `body` in GTK's loop, once that has drawn what it had to, and waits for it.
func inMainLoop(_ body: @escaping @MainActor () -> Void) async {
  await withCheckedContinuation { continuation in
    let data = Callback.retained {
      body()
      continuation.resume()
    }
    let once: GSourceFunc = { data in
      Callback.call(data)
      return 0
    }
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, once, data) { Callback.release($0) }
  }
}

extension Widget {
  func addShortcut(_ keys: String, _ body: @escaping @MainActor () -> Void) {
    let handler: GtkShortcutFunc = { _, _, data in
      Callback.call(data)
      return 1
    }
    let action = gtk_callback_action_new(handler, Callback.retained(body)) { Callback.release($0) }
    let controller = gtk_shortcut_controller_new()
    gtk_shortcut_controller_add_shortcut(controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action))
    gtk_widget_add_controller(pointer, controller)
  }
}
