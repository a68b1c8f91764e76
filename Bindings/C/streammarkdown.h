/* StreamMarkdown renders a language model's answer while it arrives.
 *
 *   smd_stream *stream = smd_new();
 *   smd_set(stream, "to", "html");
 *   for each piece:  smd_feed(stream, bytes, count);  fputs(smd_take(stream, NULL), stdout);
 *   smd_finish(stream);                               fputs(smd_take(stream, NULL), stdout);
 *   smd_free(stream);
 *
 * Different streams may be used on different threads at once. One stream takes one call at a time, from any thread.
 * All text is UTF-8. Input may be any bytes, cut anywhere. */
#ifndef STREAMMARKDOWN_H
#define STREAMMARKDOWN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct smd_stream smd_stream;

/* What the functions that return an int return. The first four are the exit statuses of mdstream. */
enum {
  SMD_OK = 0,
  SMD_SERVER_ERROR = 1, /* The server reported an error, or the form `code` has found none. */
  SMD_BAD_INPUT = 2,    /* The stream is of no known format, damaged, or over a wire limit. */
  SMD_CUT_OFF = 3,      /* It stopped with neither a finish reason nor an end marker. */
  SMD_MISUSE = 4        /* The call was refused and changed nothing, as for a bad option or a NULL stream. */
};

/* A stream for one answer. Never NULL. */
smd_stream *smd_new(void);

/* Sets an option, before the stream has had a byte or has ended. The names and values are those of mdstream's
 * flags, as docs/options.md lists them, and a switch takes "on" or "off". The form, `to`, is html by default.
 *
 * Options may come in any order. If the form cannot honour one of them, as html cannot a theme, each call that feeds or
 * ends the stream returns SMD_MISUSE. Feed no bytes to learn that early. */
int smd_set(smd_stream *stream, const char *name, const char *value);

/* Says that the output goes to this process's terminal, before the stream has had a byte or has ended.
 * The defaults are then mdstream's on a terminal: the form is live, reasoning shows, and the colours and links follow
 * TERM, NO_COLOR and the other variables that mdstream reads. No other function reads the environment. */
int smd_use_terminal(smd_stream *stream);

/* Keeps the whole answer, for smd_snapshot and smd_summary, so that memory grows with it. Call it before the stream has
 * had a byte. Unless a form or the terminal is chosen too, smd_take then gives nothing. */
int smd_keep(smd_stream *stream);

/* Gives the size of the screen that `live` repaints, at any time. It is 80 by 24 until then. */
int smd_resize(smd_stream *stream, int columns, int rows);

/* Adds markdown, or bytes of a provider's response. Returns the status so far. */
int smd_feed(smd_stream *stream, const void *bytes, size_t count);

/* Ends the input, and returns the final status. What arrived before a fault is still rendered. */
int smd_finish(smd_stream *stream);

/* Ends the answer where it stands, as when the user presses stop. That is no fault. */
int smd_cancel(smd_stream *stream);

/* Renders what has been fed since the last call, and returns the output that follows the earlier output.
 * It ends in a zero byte, which is not counted, and lasts until the next smd_take or smd_free of this stream.
 * `count` may be NULL. The result is never NULL. */
const char *smd_take(smd_stream *stream, size_t *count);

/* All of a kept answer so far, with its open text and with no marker that will vanish. Only what has changed since the
 * last snapshot with the same `look` is rendered, and the rest is copied.
 *
 * `look` holds options with spaces between, such as "to=ansi width=80", and may be NULL. It takes `to` (html, plain or
 * ansi), width, colors, hyperlinks, theme, math, diagrams and highlight. The stream's own options apply where they can.
 *
 * The text ends in a zero byte, which is not counted, and lasts until the next smd_snapshot, smd_summary or smd_free of
 * this stream. `count` may be NULL. The result is NULL if the call is refused, and smd_message says why. */
const char *smd_snapshot(smd_stream *stream, const char *look, size_t *count);

/* A kept answer so far, as a JSON object in which what is not known is null. It lasts and fails as a snapshot does.
 *
 *   markdown, reasoning   The text as the model wrote it.
 *   finishReason          "stop", "length", "tool_calls", "content_filter", "waiting", or the server's own word.
 *   usage                 {inputTokens, outputTokens, cost}
 *   toolCalls             [{id, name, arguments, result, isError, isPending}], where a pending call is the host's to run.
 *   sources               [{title, url}]
 *   data                  [{name, id, json}], for the AI SDK's `data-*` parts. */
const char *smd_summary(smd_stream *stream);

/* The status so far. */
int smd_status(const smd_stream *stream);

/* Why the last call was refused, or else a line for each fault and notice so far, such as a token limit. It may be
 * empty, holds no other control character, and lasts until the next smd_message or smd_free of this stream. */
const char *smd_message(smd_stream *stream);

/* Takes NULL too. */
void smd_free(smd_stream *stream);

#ifdef __cplusplus
}
#endif

#endif
