#include "host.h"

// Swift seeds its hash tables from this, so that no text can be made to collide in them.
void arc4random_buf(void *start, size_t count) { host_fill_random(start, count); }

void *swift_retain(void *object);
void *swift_retain_n(void *object, unsigned count);
void swift_release(void *object);
void swift_release_n(void *object, unsigned count);

// Under these names, which Swift leaves undefined, the counting of references is not copied into every caller.
void *swift_nonatomic_retain(void *object) { return swift_retain(object); }
void swift_nonatomic_release(void *object) { swift_release(object); }
void *swift_nonatomic_retain_n(void *object, unsigned count) { return swift_retain_n(object, count); }
void swift_nonatomic_release_n(void *object, unsigned count) { swift_release_n(object, count); }

// These keep printf out. cmark prints only before it aborts, and formats only in the renderers that a page does not use.
void *const stderr = 0;
int fprintf(void *file, const char *format, ...) { return (void)file, (void)format, 0; }
int snprintf(char *text, size_t size, const char *format, ...) { (void)text, (void)size, (void)format, __builtin_trap(); }
