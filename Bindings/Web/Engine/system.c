// The one thing that the engine asks of its host.
#include <stddef.h>

__attribute__((import_module("host"), import_name("fillRandom"))) void host_fill_random(void *start, size_t count);

// Swift seeds its hash tables from this, so that no text can be made to collide in them.
void arc4random_buf(void *start, size_t count) { host_fill_random(start, count); }
