/// What goes around a renderer's HTML to make one file that needs no other, runs no script and loads nothing.
public enum HTMLPage {
  /// What comes before the renderer's output. The options decide which images the page may load.
  public static func opening(title: String, options: HTMLOptions = HTMLOptions()) -> String {
    let origins = options.isUnsafe ? ["*", "data:"] : options.addresses.imageOrigins.sorted()
    let images = origins.isEmpty ? "" : "; img-src \(origins.joined(separator: " "))"
    var markup = Markup()
    markup.add("<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n")
    markup.add("<meta http-equiv=\"Content-Security-Policy\" content=\"")
    markup.add(
      text: "default-src 'none'; style-src 'sha256-\(styleHash)'; base-uri 'none'; form-action 'none'\(images)")
    markup.add("\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n")
    markup.add("<meta name=\"referrer\" content=\"no-referrer\">\n<title>")
    markup.add(text: title)
    markup.add(trusted: "</title>\n<style>\(styleSheet)</style>\n</head>\n<body>\n<main class=\"answer\">\n")
    return markup.takeString()
  }

  /// What comes after it.
  public static let closing = "</main>\n</body>\n</html>\n"

  /// The SHA-256 of ``styleSheet``, in base 64. A test says what it should be.
  static let styleHash = "b3w/ahXNnwkxiYix7lxxdgYSZSJ8jSRkGEgz82eA7ek="
}
