/* Loads the library as an engine loads a plugin, and stands in for each export. The build writes exports.h from
 * the header. */
#include "host.h"
#include <dlfcn.h>

const char *library_path;
void (*before_call)(const char *name);
int (*again)(BolideStatus status);
void (*after_failure)(void);
static void *library;
static const char *spared = "";

static int repeats(BolideStatus status) {
    if (!again || !again(status)) return 0;
    if (after_failure) {
        void (*const before)(const char *) = before_call;
        int (*const judge)(BolideStatus) = again;
        before_call = NULL, again = NULL;
        after_failure();
        before_call = before, again = judge;
    }
    return 1;
}

#define STATUS(head, name, parameters, arguments)                       \
    static __typeof__(name) *loaded_##name;                             \
    head parameters {                                                   \
        BolideStatus status;                                            \
        if (strstr(spared, " " #name " ")) return loaded_##name arguments;\
        do {                                                            \
            if (before_call) before_call(#name);                        \
            status = loaded_##name arguments;                           \
        } while (repeats(status));                                      \
        return status;                                                  \
    }
#define VALUE(head, name, parameters, arguments) \
    static __typeof__(name) *loaded_##name;      \
    head parameters { return loaded_##name arguments; }
#define VOID(head, name, parameters, arguments) \
    static __typeof__(name) *loaded_##name;     \
    head parameters { loaded_##name arguments; }
#include "exports.h"
#undef STATUS
#undef VALUE
#undef VOID

int run_harness_sparing_streams(void) {
    spared = " bolide_stream_update bolide_view_update ";
    const int failed = run_harness();
    spared = "";
    return failed;
}

static void *loaded(void *address) {
    if (address) return address;
    printf("%s\n", dlerror());
    exit(1);
}

void load_library(void) {
    library = loaded(dlopen(library_path, RTLD_NOW | RTLD_LOCAL));
#define STATUS(head, name, parameters, arguments) loaded_##name = __extension__(__typeof__(name) *) loaded(dlsym(library, #name));
#define VALUE STATUS
#define VOID STATUS
#include "exports.h"
}

void unload_library(void) {
    REQUIRE(dlclose(library) == 0);
}
