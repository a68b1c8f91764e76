import MDJSON

/// One JSON document in which an evaluation tool keeps a whole run.
enum EvaluationLog {
  case inspectAI(JSON)
  case promptfoo(JSON)

  init?(_ document: JSON) {
    let run = document["eval"]
    if run.isObject, run["task"].or(run["model"]).or(document["samples"]).exists, document["version"].exists {
      self = .inspectAI(document)
    } else if document["evalId"].exists || document["results"]["results"][0]["provider"].exists {
      self = .promptfoo(document)
    } else {
      return nil
    }
  }

  var rows: [Row] {
    switch self {
    case .inspectAI(let log): log["samples"].elements.map { Self.row(ofSample: $0, in: log) } + Self.faults(of: log)
    case .promptfoo(let log): log["results"]["results"].elements.map { Self.row(ofResult: $0, in: log) }
    }
  }

  /// Its answer is also among its messages and its events.
  private static func row(ofSample sample: JSON, in log: JSON) -> Row {
    var samples = sample["output"]["choices"].elements.enumerated().compactMap { index, choice in
      var answer = Sample(message: choice["message"])
      answer?.note(endingIn: [choice, choice["message"]])
      if index > 0 { answer?.name = "choice \(index + 1)" }
      return answer
    }
    if samples.isEmpty { samples = [Sample(markdown: "")] }
    if let error = sample["error"]["message"].or(sample["output"]["error"]).string {
      samples[0].ending = Sample(failure: error).ending
    }
    let epoch = sample["epoch"].int.flatMap { $0 > 1 ? ", epoch \($0)" : nil } ?? ""
    return Row(
      holders: [sample, sample["output"], log, log["eval"]], name: sample["id"].text.map { $0 + epoch },
      samples: samples,
      offset: sample.range.lowerBound)
  }

  private static func faults(of log: JSON) -> [Row] {
    guard let status = log["status"].string, status != "success" else { return [] }
    let problem = "the run has the status '\(status)', so samples may be missing"
    return [Row(holders: [log], name: "the run", samples: [Sample(problem: problem)], offset: 0)]
  }

  /// Its `error` is also set when only an assertion has failed.
  private static func row(ofResult result: JSON, in log: JSON) -> Row {
    let response = result["response"]
    let error = response["error"].or(result["error"]).text
    var sample = Sample(markdown: response["output"].text ?? "")
    sample.note(endingIn: [response])
    if let error, !response["output"].exists { sample = Sample(failure: error) }
    // The tool's own ids are random, and would not hold from one run to the next.
    let id = result["id"].text.flatMap { $0.split(separator: "-").map(\.count) == [8, 4, 4, 4, 12] ? nil : $0 }
    let test = result["testCase"]["description"].string ?? id ?? result["testIdx"].int.map { "test \($0 + 1)" }
    let provider = [result["provider"]["label"], result["provider"]["id"]].compactMap(\.string).first { !$0.isEmpty }
    return Row(
      holders: [result, response, log], name: [test, provider].compactMap(\.self).joined(separator: ", "),
      samples: [sample], offset: result.range.lowerBound)
  }
}
