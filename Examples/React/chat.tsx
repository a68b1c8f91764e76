// A whole chat. It posts to an OpenAI-style endpoint, and would read any other provider's stream as well.
import "@streammarkdown/web/stream-markdown.css";
import "./chat.css";

import { Markdown, useAnswer } from "@streammarkdown/web/react";
import { StrictMode, useEffect, useState, type FormEvent } from "react";
import { createRoot } from "react-dom/client";
import { components } from "./components";

interface Turn {
  prompt: string;
  response: Promise<Response>;
  /** Set once the answer has ended. */
  markdown?: string;
}

function ask(earlier: Turn[], prompt: string): Turn {
  const history = earlier.flatMap((turn) => [
    { role: "user", content: turn.prompt },
    { role: "assistant", content: turn.markdown ?? "" },
  ]);
  const messages = [...history, { role: "user", content: prompt }];
  const body = JSON.stringify({ model: "scenarios", stream: true, messages });
  const headers = { "content-type": "application/json" };
  return { prompt, response: fetch("/v1/chat/completions", { method: "POST", headers, body }) };
}

interface TurnProps {
  turn: Turn;
  onEnd(markdown: string): void;
  onRetry?(): void;
  onAction(action: string): void;
}

function TurnView({ turn, onEnd, onRetry, onAction }: TurnProps) {
  const answer = useAnswer(turn.response);
  useEffect(() => {
    if (!answer.streaming) onEnd(answer.markdown);
  }, [answer]);
  return (
    <article>
      <p className="prompt">{turn.prompt}</p>
      <Markdown answer={answer} reasoning="fold" components={components} onCardAction={({ action }) => onAction(action)} />
      {answer.message && <p role="alert">{answer.message}</p>}
      <footer>
        {answer.streaming && <button onClick={answer.stop}>Stop</button>}
        {!answer.streaming && <button onClick={() => navigator.clipboard.writeText(answer.markdown)}>Copy</button>}
        {!answer.streaming && onRetry && <button onClick={onRetry}>Try again</button>}
      </footer>
    </article>
  );
}

function Chat() {
  const [turns, setTurns] = useState<Turn[]>([]);
  const [draft, setDraft] = useState("");
  const isBusy = turns.some((turn) => turn.markdown === undefined);

  function send(prompt: string, earlier = turns) {
    if (!isBusy) setTurns([...earlier, ask(earlier, prompt)]);
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    send(draft);
    setDraft("");
  }

  function keep(ended: Turn, markdown: string) {
    setTurns((all) => all.map((turn) => (turn.response === ended.response ? { ...turn, markdown } : turn)));
  }

  return (
    <>
      <main>
        <div>
          {turns.length === 0 && <p>Ask anything, or say diagram, wide, tools, survey, error or endless.</p>}
          {turns.map((turn, index) => (
            <TurnView
              key={index}
              turn={turn}
              onEnd={(markdown) => keep(turn, markdown)}
              onRetry={index === turns.length - 1 ? () => send(turn.prompt, turns.slice(0, -1)) : undefined}
              onAction={send}
            />
          ))}
        </div>
      </main>
      <form onSubmit={submit}>
        <input aria-label="Message" value={draft} onChange={(event) => setDraft(event.target.value)} autoFocus />
        <button disabled={isBusy || draft.trim() === ""}>Send</button>
      </form>
    </>
  );
}

createRoot(document.getElementById("chat")!).render(
  <StrictMode>
    <Chat />
  </StrictMode>,
);
