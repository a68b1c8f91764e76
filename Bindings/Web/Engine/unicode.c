// Swift's largest Unicode tables are a twelfth of the download, and a browser has the same data. The linker takes these
// in place of the functions that read them, since it meets them first.
#include "host.h"

uint8_t _swift_stdlib_getGeneralCategory(uint32_t scalar) { return host_category(scalar); }
uint64_t _swift_stdlib_getBinaryProperties(uint32_t scalar) { return host_properties(scalar); }
uint32_t _swift_stdlib_getComposition(uint32_t first, uint32_t second) { return host_composition(first, second); }

// A count of bytes, and up to four characters. Swift reads them before it asks for the next.
static uint8_t decomposition[17];
const uint8_t *const _swift_stdlib_nfd_decompositions = decomposition;

// An entry holds its scalar, and above that an offset in the decompositions. One with another scalar means none.
uint32_t _swift_stdlib_getDecompositionEntry(uint32_t scalar) {
  decomposition[0] = host_decomposition(scalar, decomposition + 1);
  return decomposition[0] > 0 ? scalar : 0;
}
