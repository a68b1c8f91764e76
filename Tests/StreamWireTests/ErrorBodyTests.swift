import StreamWire
import Testing

@Suite struct ErrorBodyTests {
  @Test(arguments: [
    #"{"code":401,"message":"no oven","data":{}}"#, #"{"__type":"ThrottlingException","message":"no oven"}"#,
    #"{"success":false,"msg":"no oven"}"#, #"{"status":"error","message":"no oven"}"#, #"{"error":"no oven"}"#,
    #"{"error":{"message":"no oven"},"a":1,"b":2,"c":3,"d":4}"#, #"{"detail":"no oven"}"#,
    #"{"detail":[{"msg":"no oven"}]}"#, #"{"Message":"no oven"}"#,
    #"{"__error__":{"error":"KeyError","message":"no oven"}}"#,
    #"{"code":"bad","message":"no oven","status":400,"params":"q"}"#,
    #"{"code":"Bad","message":"no oven","request_id":"1"}"#,
    #"{"type":"about:blank","title":"no oven","status":429}"#, #"{"errorCode":"503","errorMessage":"no oven"}"#,
    #"{"success":false,"result":null,"errors":[{"code":7,"message":"no oven"}],"messages":[]}"#,
    #"{"timestamp":"t","status":500,"error":"no oven","path":"/chat"}"#,
    #"{"object":"error","message":"no oven","why":1}"#,
    "{\"error\":\"no oven\"}\nHTTP 401\n",
    "{\"error\":\"no oven\"}\ncurl: (22) The requested URL returned error: 401\n",
    "{\n \"balance\": 3,\n \"accounts\": 2,\n \"status\": 403,\n \"detail\": \"no oven\"\n}\n",
  ])
  func aServersErrorFails(body: String) throws {
    let decodings = [
      Decoded(body), Decoded(body, streamsJSONAnswers: true),
      Decoded(body, format: try #require(WireFormat(name: "dify"))),
    ]
    for decoded in decodings {
      #expect(decoded.parts == [] && decoded.failures.map(\.kind) == [.server])
      #expect(decoded.failures.first?.message.hasSuffix("no oven") == true)
    }
  }

  @Test(arguments: [
    #"{"status":"ok","message":"Saved"}"#, #"{"result":42,"error":"none"}"#, #"{"status":200,"message":"Fine"}"#,
    #"{"error":"A typo","line":3,"fix":"Add a comma"}"#, #"{"code":"print(1)","message":"It prints 1"}"#,
    #"{"status":404,"message":"Gone","data":[1]}"#,
    #"{"type":"SyntaxError","message":"A bracket is missing","line":3}"#,
    #"{"title":"Bread","detail":"Bake it","minutes":450}"#,
    "{\"error\":\"bad key\"}\n\nThat means 401.",
    "{\"error\":{\"message\":\"bad key\"}}\n\nYou get that with a key that is old.",
  ])
  func aModelsAnswerThatResemblesOneIsShown(answer: String) {
    for decoded in [Decoded(answer), Decoded(answer, streamsJSONAnswers: true)] {
      #expect(decoded.parts == [answer] && decoded.failures == [])
    }
  }
}
