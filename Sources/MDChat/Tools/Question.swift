import MDJSON
import StreamMarkdown

/// What an agent asks a person, with the answers that it offers.
struct Question {
  private let text: String
  private let choices: [String]

  init?(_ question: JSON) {
    // A `prompt` beside `options` is more often a request for a picture, and its options are settings.
    let prompt = question["options"].isArray ? question["prompt"] : .missing
    guard let text = question["question"].or(prompt).or(question).string else { return nil }
    self.text = text
    choices = question["options"].or(question["follow_up"]).elements.compactMap { Self.choice(in: $0) }
  }

  var blocks: [Block] {
    let items = zip(1..., choices).map { Block(.item(Block.Item(number: $0)), children: Block.all(inMarkdown: $1)) }
    return Block.all(inMarkdown: text) + (items.isEmpty ? [] : [Block(.list(Block.List(start: 1)), children: items)])
  }

  private static func choice(in option: JSON) -> String? {
    guard let label = option["label"].or(option["text"]).or(option).string else { return nil }
    guard let description = option["description"].string, !description.isBlank else { return label }
    return label + ": " + description
  }
}
