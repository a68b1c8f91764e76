// Prints what Swift's own tables say of each character: its number, category, properties and decomposition.
#include <stdint.h>
#include <stdio.h>

uint8_t _swift_stdlib_getGeneralCategory(uint32_t scalar);
uint64_t _swift_stdlib_getBinaryProperties(uint32_t scalar);
uint32_t _swift_stdlib_getDecompositionEntry(uint32_t scalar);
extern const uint8_t *const _swift_stdlib_nfd_decompositions;

int main(void) {
  for (uint32_t scalar = 0; scalar < 0x20000; scalar++) {
    uint32_t entry = _swift_stdlib_getDecompositionEntry(scalar);
    const uint8_t *parts = _swift_stdlib_nfd_decompositions + (entry >> 18);
    int count = scalar > 0 && (entry & 0x3FFFF) == scalar ? parts[0] : 0;
    unsigned long long properties = _swift_stdlib_getBinaryProperties(scalar);
    printf("%u %u %llu %.*s\n", scalar, _swift_stdlib_getGeneralCategory(scalar),
        properties, count, (const char *)parts + 1);
  }
  return 0;
}
