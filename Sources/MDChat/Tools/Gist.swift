import MDBytes
import MDJSON

/// What a call is about, as read from its arguments.
///
/// Tools have many names and few shapes. So each kind of call is a row of ``kinds``, which knows it by a member of its
/// arguments.
struct Gist {
  /// What follows the tool's name.
  enum Subject {
    /// A command, a query or an address. Any part of it may matter, so it is wrapped.
    case exact(String)
    /// A description, whose start is enough.
    case phrase(String)
    case file(TouchedFile)
  }

  /// What a call has for a person to read.
  enum Reading {
    case tasks([PlanItem], explanation: String?)
    case document(String)
    case questions([Question])
  }

  /// What a kind is asked about.
  struct Call {
    let name: String
    let arguments: JSON
  }

  /// It gets the member that the kind is known by, and gives nil if that has another shape.
  private typealias Reader = @Sendable (JSON, Call) -> Gist?

  /// The first that fits is taken.
  private static let kinds: [(keys: [StaticString], read: Reader)] = [
    (["todos", "todoList", "plan"], { tasks(in: $0, of: $1) }),
    (["plan"], { document(in: $0, of: $1) }),
    (["questions"], { value, _ in questions(in: Array(value.elements)) }),
    (["options", "follow_up"], { _, call in questions(in: [call.arguments]) }),
    (["changes", "fileChanges"], { value, _ in Gist(touching: TouchedFile.all(inChanges: value)) }),
    (["command"], { editorCommand(in: $0, of: $1) }),
    (["command", "cmd"], { value, _ in ShellScript(command: value).map { Gist($0) } }),
    (["commands"], { value, _ in ShellScript(commands: value).map { Gist($0) } }),
    (["input", "patch", "patchText", "diff"], { patch(in: $0, of: $1) }),
    (["pattern", "query", "queries", "url"], { value, _ in text(of: value).map { Gist(subjects: [.exact($0)]) } }),
    (TouchedFile.pathKeys, { _, call in Gist(touching: [TouchedFile(change: call.arguments)].compactMap { $0 }) }),
    (["paths", "file_paths"], { value, _ in Gist(touching: TouchedFile.all(inChanges: value)) }),
    (
      ["description", "skill", "question", "prompt"],
      { value, _ in text(of: value).map { Gist(subjects: [.phrase($0)]) } }
    ),
  ]

  var subjects: [Subject] = []
  /// Subjects that each need a line: those of a script, or the files of a patch.
  var script: [String] = []
  var files: [TouchedFile] = []
  var reading: Reading?

  /// Nil for a call of no known kind. The arguments may stop early.
  static func of(tool name: String, arguments text: String) -> Gist? {
    guard let arguments = try? JSON(parsing: Array(text.utf8), closingAtEnd: true), arguments.isObject else {
      return Gist(touching: Patch.files(in: text))
    }
    let call = Call(name: name, arguments: arguments)
    for kind in kinds {
      for key in kind.keys where arguments[key].exists {
        if let gist = kind.read(arguments[key], call) { return gist }
      }
    }
    return nil
  }

  var hasOpenItems: Bool {
    guard case .tasks(let items, _) = reading else { return false }
    return items.contains { $0.isOpen }
  }

  private static func tasks(in list: JSON, of call: Call) -> Gist? {
    let items = list.elements.compactMap { PlanItem($0) }
    guard list.isArray, items.count == Array(list.elements).count else { return nil }
    return Gist(reading: .tasks(items, explanation: call.arguments["explanation"].string))
  }

  /// A `plan` of one line may as well be a tariff.
  private static func document(in plan: JSON, of call: Call) -> Gist? {
    guard let text = plan.string else { return nil }
    let isPlanningTool = ["plan", "exitplanmode", "exit_plan_mode", "createplan"].contains(call.name.lowercased())
    return isPlanningTool || text.utf8.contains(.newline) ? Gist(reading: .document(text)) : nil
  }

  private static func questions(in list: [JSON]) -> Gist? {
    let questions = list.compactMap { Question($0) }
    return questions.isEmpty ? nil : Gist(reading: .questions(questions))
  }

  /// An editor's `command` is a verb for its `path`.
  private static func editorCommand(in command: JSON, of call: Call) -> Gist? {
    guard let verb = command.string, let path = call.arguments["path"].string else { return nil }
    guard verb.utf8.allSatisfy({ $0.isLetter || $0 == "_" }) else { return nil }
    return Gist(subjects: [.exact(verb), .file(TouchedFile(path: path))])
  }

  private static func patch(in patch: JSON, of call: Call) -> Gist? {
    guard TouchedFile(change: call.arguments) == nil else { return nil }
    return Gist(touching: Patch.files(in: patch.string ?? ""))
  }

  private static func text(of value: JSON) -> String? {
    value.isArray ? value.elements.compactMap { $0.text }.joined(separator: ", ") : value.text
  }
}

extension Gist {
  fileprivate init?(touching files: [TouchedFile]) {
    guard let first = files.first else { return nil }
    if files.count == 1 { self.init(subjects: [.file(first)]) } else { self.init(subjects: [], files: files) }
  }

  fileprivate init(_ script: ShellScript) {
    let lines = script.lines
    self.init(subjects: [], files: script.files)
    if lines.count == 1 { subjects = [.exact(lines[0])] } else { self.script = lines }
  }
}
