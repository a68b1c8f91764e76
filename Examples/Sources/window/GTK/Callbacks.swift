import CGtk

/// Carries a value through C.
final class Carried<Value>: Sendable where Value: Sendable {
  private let value: Value

  private init(_ value: Value) {
    self.value = value
  }

  /// GTK must be given `releaseCarried` with it.
  static func pointer(to value: Value) -> gpointer { Unmanaged.passRetained(Carried(value)).toOpaque() }

  static func value(at pointer: gpointer?) -> Value? {
    pointer.map { Unmanaged<Carried>.fromOpaque($0).takeUnretainedValue().value }
  }
}

func releaseCarried(_ pointer: gpointer?) {
  if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}

typealias Action = @MainActor () -> Void

/// GTK calls back on the main thread.
private func callAction(_ pointer: gpointer?) {
  let action = Carried<Action>.value(at: pointer)
  MainActor.assumeIsolated { action?() }
}

/// For a signal that has no argument. It is called after GTK's own handlers.
func connect(_ object: gpointer?, _ signal: String, _ action: @escaping Action) {
  let handler: @convention(c) (gpointer?, gpointer?) -> Void = { callAction($1) }
  g_signal_connect_data(
    object, signal, unsafeBitCast(handler, to: GCallback.self), Carried.pointer(to: action),
    { data, _ in releaseCarried(data) }, G_CONNECT_AFTER)
}

/// For a signal that has one argument, which is a number or an address.
func connect(_ object: gpointer?, _ signal: String, withArgument action: @escaping @MainActor (Int) -> Void) {
  let handler: @convention(c) (gpointer?, Int, gpointer?) -> Void = { _, argument, data in
    let action = Carried<@MainActor (Int) -> Void>.value(at: data)
    MainActor.assumeIsolated { action?(argument) }
  }
  g_signal_connect_data(
    object, signal, unsafeBitCast(handler, to: GCallback.self), Carried.pointer(to: action),
    { data, _ in releaseCarried(data) }, G_CONNECT_AFTER)
}

/// Runs an action in GTK's loop, once that has drawn what it had to.
func whenIdle(priority: Int32 = G_PRIORITY_DEFAULT_IDLE, _ action: @escaping Action) {
  let once: GSourceFunc = { data in
    callAction(data)
    return 0
  }
  g_idle_add_full(priority, once, Carried.pointer(to: action), releaseCarried)
}

/// The way from a task to the widgets, since GTK's loop does not run the main actor's jobs.
func inMainLoop(_ action: @escaping Action) async {
  await withCheckedContinuation { continuation in
    whenIdle {
      action()
      continuation.resume()
    }
  }
}

extension Widget {
  /// The keys come here before they go to the widgets within.
  func addShortcut(_ keys: String, when isWanted: @escaping @MainActor () -> Bool = { true }, _ run: @escaping Action) {
    let attempt: @MainActor () -> Bool = {
      guard isWanted() else { return false }
      run()
      return true
    }
    let handler: GtkShortcutFunc = { _, _, data in
      let attempt = Carried<@MainActor () -> Bool>.value(at: data)
      return MainActor.assumeIsolated { attempt?() == true ? 1 : 0 }
    }
    let action = gtk_callback_action_new(handler, Carried.pointer(to: attempt), releaseCarried)
    let controller = gtk_shortcut_controller_new()
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE)
    gtk_shortcut_controller_add_shortcut(controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action))
    gtk_widget_add_controller(pointer, controller)
  }
}
