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
  SMD_SERVER_ERROR = 1, /* The server reported an error. */
  SMD_BAD_INPUT = 2,    /* The stream is of no known format, damaged, or over a wire limit. */
  SMD_CUT_OFF = 3,      /* It stopped with neither a finish reason nor an end marker. */
  SMD_MISUSE = 4        /* The call was refused and changed nothing, as for a bad option or a NULL stream. */
};

/* A stream for one answer. Never NULL. */
smd_stream *smd_new(void);

/* Sets an option, before the first call that feeds or ends the stream. The first value is the default.
 *
 *   to             html, plain, ansi, live, markdown, tree, patches, edits
 *   from           auto, markdown, or a provider's name as `mdstream --from` takes it
 *   text-at        a JSON pointer to the text in each event of an unknown server
 *   dialect        chat, gfm, commonmark
 *   reasoning      hide, show
 *   tools          line, full, hide
 *   math           unicode, tex
 *   diagrams       auto, draw, source: `auto` draws Mermaid in `ansi` and `live`
 *   highlight      on, off
 *   link-hosts     the only hosts that links may lead to, with spaces between
 *   image-origins  the origins whose images load, such as https://cdn.example, with spaces between
 *   unsafe         off, on: raw tags and any address pass into HTML. For trusted text only
 *   width          the column at which text wraps. By default only `live` wraps, at its screen's width
 *   colors         16, 256, truecolor, none
 *   hyperlinks     on, off: whether `ansi` and `live` write OSC 8 links
 *   theme          default, dark, light, ascii, or the JSON of a theme file */
int smd_set(smd_stream *stream, const char *name, const char *value);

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
