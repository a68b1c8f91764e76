import Foundation
import StreamMarkdown
import TestSupport
import Testing

@testable import MDRender

#if canImport(FoundationXML)
  import FoundationXML
#endif

@Suite struct HTMLTests {
  @Test func unsafeHTMLIsCMarksByteForByte() {
    var options = HTMLOptions()
    (options.isUnsafe, options.highlighter) = (true, nil)
    let fault = AwkwardMarkdown.firstFault(among: 300) { text, _ in
      let html = HTMLRenderer(options: options).output(for: text.cut(every: 5), dialect: .gfm)
      return html == OneShot.html(of: text, dialect: .gfm) ? nil : html
    }
    #expect(fault == nil)
  }

  @Test func aRealParserFindsOnlyOurTagsAndAllowedAddresses() {
    let tags = Set(
      """
      root p h1 h2 h3 h4 h5 h6 pre code span hr br blockquote ul ol li input table thead tbody tr th td em strong del a sub \
      sup kbd math semantics annotation mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover \
      munderover mtable mtr mtd
      """.split(separator: " ").map(String.init))
    let attributes: Set = [
      "class", "href", "title", "start", "value", "type", "checked", "disabled", "align", "dir", "display", "encoding",
      "stretchy", "columnalign", "displaystyle", "mathvariant", "width",
    ]
    let hostile = [
      "<script>a</script>", "[a](javascript:b)", "[a](&#106;avascript:b 'c\" onclick=\"d')", "![a](http://b/c)",
      "```\"><img>",
      "$\\text{</math><img>}$", "<b onclick=a>b</b>", "[a](JaVa\tScript:b)", "<data:text/html,a>", "[^\"><i]",
      "[a](<b>c)",
    ]
    let fault = AwkwardMarkdown.firstFault(among: 200) { document, seed in
      let text = hostile[seed % hostile.count] + "\n" + document + hostile[seed / 2 % hostile.count]
      let html = HTMLRenderer().output(for: text, dialect: seed % 3 == 0 ? .gfm : .chat)
      guard let page = try? XMLDocument(xmlString: "<root>\(html)</root>"),
        let elements = try? page.nodes(forXPath: "//*")
      else {
        return "not well formed: \(html)"
      }
      let isOurs = elements.compactMap { $0 as? XMLElement }.allSatisfy { element in
        let scheme = element.attribute(forName: "href")?.stringValue.flatMap { URL(string: $0)?.scheme }
        return tags.contains(element.name ?? "") && ["http", "https", "mailto", nil].contains(scheme?.lowercased())
          && (element.attributes ?? []).allSatisfy { attributes.contains($0.name ?? "") }
      }
      return isOurs ? nil : html
    }
    #expect(fault == nil)
  }

  @Test func aHostCanNarrowLinksAndAllowImages() {
    var options = HTMLOptions()
    (options.addresses.hosts, options.addresses.imageOrigins) = (["a.example"], ["https://a.example"])
    let html = HTMLRenderer(options: options).output(for: "![i](https://a.example/i) [x](https://a.example@b.example)")
    #expect(html == "<p><img src=\"https://a.example/i\" alt=\"i\" /> x (https://a.example@b.example)</p>\n")
  }

  @Test func rightToLeftBlocksSaySoAndOverridesInCodeShow() {
    #expect(HTMLRenderer().output(for: "- שלום\n- a").hasPrefix("<ul dir=\"rtl\">\n<li>שלום</li>\n<li dir=\"ltr\">"))
    #expect(HTMLRenderer().output(for: "`a\u{202E}b`") == "<p><code>a&lt;U+202E&gt;b</code></p>\n")
  }

  @Test func aFenceOfMathInATightItemHasItsOwnLine() {
    #expect(HTMLRenderer().output(for: "- a\n  ```math\n  x\n  ```\n  b").matches(of: /<br \/>/).count == 2)
  }

  @Test func thePagesPolicyNamesItsStyleSheet() throws {
    let digest = try Command(["sh", "-c", "openssl dgst -sha256 -binary | base64"]).run(
      input: Array(HTMLPage.styleSheet.utf8))
    #expect(digest.output == HTMLPage.styleHash + "\n")
  }

  @Test func escapedTextCanLeaveNoElementOrAttribute() {
    #expect(HTMLRenderer.escape("<a b='c' d=\"&\">\u{1B}") == "&lt;a b=&#x27;c&#x27; d=&quot;&amp;&quot;&gt;␛")
  }

  @Test func aSchemeAllowsTheImagesOfAllItsHosts() {
    var policy = AddressPolicy()
    policy.imageOrigins = ["https:"]
    #expect(policy.allowsImage(at: "https://any.example/a") && !policy.allowsImage(at: "http://any.example/a"))
  }
}
