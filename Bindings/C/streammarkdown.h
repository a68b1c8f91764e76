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

/* Sets an option, before the first call that feeds or ends the stream. The names and values are those of mdstream's
 * flags, as docs/options.md lists them, and a switch takes "on" or "off". The form, `to`, is html by default.
 *
 * Options may come in any order. If the form cannot honour one of them, as html cannot a theme, each call that feeds or
 * ends the stream returns SMD_MISUSE. Feed no bytes to learn that early. */
int smd_set(smd_stream *stream, const char *name, const char *value);

/* Says that the output goes to this process's terminal, before the first call that feeds or ends the stream.
 * The defaults are then mdstream's on a terminal: the form is live, reasoning shows, and the colours and links follow
 * TERM, NO_COLOR and the other variables that mdstream reads. No other function reads the environment. */
int smd_use_terminal(smd_stream *stream);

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
