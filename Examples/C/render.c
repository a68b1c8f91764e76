// Renders standard input as it arrives. Its arguments are options, in pairs:
//
//   cc render.c $(pkg-config --cflags --libs streammarkdown) -o render
//   curl -sSN URL … | ./render to ansi width 72
#include <stdio.h>
#include <streammarkdown.h>
#include <unistd.h>

static void print_output(smd_stream *stream) {
  size_t count;
  const char *output = smd_take(stream, &count);
  fwrite(output, 1, count, stdout);
  fflush(stdout);
}

static int render(smd_stream *stream, char **options) {
  for (; options[0]; options += 2) {
    if (smd_set(stream, options[0], options[1]) != SMD_OK) return SMD_MISUSE;
  }
  if (smd_feed(stream, NULL, 0) != SMD_OK) return SMD_MISUSE;
  char bytes[4096];
  ssize_t count;
  while ((count = read(STDIN_FILENO, bytes, sizeof bytes)) > 0) {
    smd_feed(stream, bytes, (size_t)count);
    print_output(stream);
  }
  if (count < 0) perror("render");
  int status = smd_finish(stream);
  print_output(stream);
  return count < 0 ? SMD_BAD_INPUT : status;
}

int main(int count, char **arguments) {
  if (count < 1) return SMD_MISUSE;
  smd_stream *stream = smd_new();
  int status = render(stream, arguments + 1);
  const char *message = smd_message(stream);
  if (*message) fprintf(stderr, "render: %s\n", message);
  smd_free(stream);
  return status;
}
