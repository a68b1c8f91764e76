// What the engine asks of engine.js.
#include <stddef.h>
#include <stdint.h>

#define HOST(name) __attribute__((import_module("host"), import_name(name)))

HOST("fillRandom") void host_fill_random(void *start, size_t count);
HOST("drawDiagram") const char *host_draw_diagram(const char *source);

// unicode.js has these.
HOST("category") uint8_t host_category(uint32_t scalar);
HOST("properties") uint64_t host_properties(uint32_t scalar);
HOST("composition") uint32_t host_composition(uint32_t first, uint32_t second);
HOST("decomposition") uint8_t host_decomposition(uint32_t scalar, uint8_t *utf8);
