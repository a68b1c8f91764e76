import Testing

@testable import MDDiagram

/// Enough of a terminal's widths for these tests: ideographs take two columns.
let columns: @Sendable (String) -> Int = { text in
  text.unicodeScalars.reduce(0) { $0 + ((0x2E80...0xD7FF).contains($1.value) ? 2 : 1) }
}

func diagram(_ source: String) throws -> Diagram {
  try #require(Diagram(mermaid: source, measure: columns), "\(source)")
}

func graph(_ source: String) throws -> Graph {
  let content = try diagram(source).document.content
  let graph: Graph? = if case .graph(let graph) = content { graph } else { nil }
  return try #require(graph)
}

extension Diagram {
  func lines(width: Int? = nil, isASCII: Bool = false) -> [String]? {
    rows(width: width, isASCII: isASCII)?.map { row in row.map(\.text).joined() }
  }

  func text(width: Int? = nil, isASCII: Bool = false) -> String? {
    lines(width: width, isASCII: isASCII)?.joined(separator: "\n")
  }
}

/// A linear congruential generator, so that a seed gives the same graph everywhere.
struct Dice {
  private var state: UInt64

  init(seed: Int) {
    state = UInt64(seed) &* 0x9E37_79B9_7F4A_7C15
  }

  mutating func roll(_ sides: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % sides
  }

  mutating func pick(_ choices: [String]) -> String { choices[roll(choices.count)] }
}

/// Model-written, one of each kind.
let samples = [
  """
  flowchart LR
    U([Reader]) -->|asks| Q{In the cache?}
    subgraph back [Back end]
      Q -- no --> DB[(Articles)] -.-> Q
      Q ==> R["Render (HTML)<br/>and send"]
    end
    R --> R
  """,
  """
  sequenceDiagram
    autonumber
    box Shop
    actor B as Buyer
    end
    B->>+S: Order a lamp
    alt in stock
      S-->>-B: Confirmed
    else sold out
      S-xS: Give up
    end
    Note over B,S: Takes a minute
  """,
  """
  stateDiagram-v2
    [*] --> Busy : wake
    state Busy {
      [*] --> Reading
      --
      Writing --> [*]
    }
    Busy --> Busy : tick
    note left of Busy : Holds a lock
  """,
  """
  classDiagram
    class Stack~T~ {
      <<interface>>
      +push(item T)
    }
    Stack <|.. Pile
    Pile "1" *-- "many" Card : holds
  """,
  """
  erDiagram
    TEAM ||--|{ PLAYER : fields
    PLAYER |o..o{ PLAYER : coaches
    TEAM {
      int id PK
    }
  """,
]
