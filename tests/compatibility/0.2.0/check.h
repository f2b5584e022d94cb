/* A game as it was written against the header beside it. No file here may ever change: every later library must run it. */
#include "bolide.h"
#include <stddef.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == BOLIDE_OK)
/* Memory of exactly this header's size, with a guard after it. */
#define NEW(Type, name) Type *name = guarded(sizeof(Type))

void check(int holds, const char *what, const char *file, int line);
void *guarded(size_t size);

/* With a folder, it makes the saves there instead. */
void stored(const char *new_folder);
