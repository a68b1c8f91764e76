// Usage: exercise FILE…
// Calls the library out of turn, and renders each file on several threads at once, whole and damaged, in every form.
#include <assert.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <streammarkdown.h>
#include <string.h>

enum { THREAD_COUNT = 4, SIZE_LIMIT = 1 << 16, DELTA_SIZE = 23 };

static const char *const forms[] = {"html", "plain", "ansi", "live", "markdown", "tree", "patches", "edits"};
static char **paths;
static pthread_barrier_t start;

static uint64_t add_output(uint64_t hash, smd_stream *stream) {
  size_t count;
  const char *output = smd_take(stream, &count);
  assert(output[count] == 0);
  for (size_t index = 0; index < count; index++) hash = hash * 31 + (unsigned char)output[index];
  return hash;
}

static uint64_t add_rendering(uint64_t hash, const char *form, const char *bytes, size_t count) {
  smd_stream *stream = smd_new();
  assert(smd_set(stream, "to", form) == SMD_OK);
  for (size_t offset = 0; offset < count; offset += DELTA_SIZE) {
    size_t rest = count - offset;
    assert(smd_feed(stream, bytes + offset, rest < DELTA_SIZE ? rest : DELTA_SIZE) != SMD_MISUSE);
    hash = add_output(hash, stream);
  }
  assert(smd_finish(stream) == smd_status(stream));
  hash = add_output(hash, stream) + strlen(smd_message(stream));
  smd_free(stream);
  return hash;
}

static void *render_all(void *result) {
  uint64_t hash = 0;
  unsigned seed = 1;
  char bytes[SIZE_LIMIT];
  // The threads start together, so that they race for whatever is set up on first use.
  pthread_barrier_wait(&start);
  for (char **path = paths; *path; path++) {
    FILE *file = fopen(*path, "rb");
    assert(file);
    size_t count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++) {
      hash = add_rendering(hash, forms[form], bytes, count);
      for (size_t left = count / 100; left > 0; left--) bytes[(size_t)rand_r(&seed) % count] = (char)rand_r(&seed);
    }
  }
  *(uint64_t *)result = hash;
  return NULL;
}

static void check_threads(void) {
  pthread_t threads[THREAD_COUNT];
  uint64_t hashes[THREAD_COUNT];
  pthread_barrier_init(&start, NULL, THREAD_COUNT);
  for (int index = 0; index < THREAD_COUNT; index++) pthread_create(&threads[index], NULL, render_all, &hashes[index]);
  for (int index = 0; index < THREAD_COUNT; index++) pthread_join(threads[index], NULL);
  for (int index = 1; index < THREAD_COUNT; index++) assert(hashes[index] == hashes[0]);
}

static void check_null_stream(void) {
  size_t count = 1;
  assert(smd_set(NULL, "to", "html") == SMD_MISUSE);
  assert(smd_feed(NULL, "a", 1) == SMD_MISUSE);
  assert(smd_finish(NULL) == SMD_MISUSE);
  assert(*smd_take(NULL, &count) == 0);
  assert(count == 0);
  assert(*smd_message(NULL) != 0);
  smd_free(NULL);
}

static void check_refusals(void) {
  smd_stream *stream = smd_new();
  assert(smd_set(stream, "to", "pdf") == SMD_MISUSE);
  assert(strstr(smd_message(stream), "not 'pdf'"));
  assert(smd_set(stream, "to", NULL) == SMD_MISUSE);
  assert(smd_resize(stream, 0, 24) == SMD_MISUSE);
  assert(smd_feed(stream, NULL, 1) == SMD_MISUSE);
  assert(smd_feed(stream, "a", SIZE_MAX) == SMD_MISUSE);
  assert(smd_feed(stream, NULL, 0) == SMD_OK);
  assert(*smd_message(stream) == 0);
  assert(smd_keep(stream) == SMD_OK);
  assert(smd_set(stream, "to", "html") == SMD_OK);
  assert(smd_feed(stream, "so **far", 8) == SMD_OK);
  assert(smd_set(stream, "to", "plain") == SMD_MISUSE);
  assert(strcmp(smd_snapshot(stream, "to=plain", NULL), "so far\n") == 0);
  assert(smd_snapshot(stream, "to=tree", NULL) == NULL);
  assert(strstr(smd_summary(stream), "\"markdown\":\"so **far\""));
  assert(smd_cancel(stream) == SMD_OK);
  assert(smd_finish(stream) == SMD_OK);
  assert(smd_feed(stream, "more", 4) == SMD_MISUSE);
  assert(strcmp(smd_take(stream, NULL), "<p>so <strong>far</strong></p>\n") == 0);
  smd_free(stream);
}

int main(int count, char **arguments) {
  assert(count > 1);
  paths = arguments + 1;
  check_threads();
  check_null_stream();
  check_refusals();
  return 0;
}
