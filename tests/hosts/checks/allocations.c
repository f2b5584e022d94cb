/* Repeats each call, failing its first allocation, then its second and so on, until it gets through. Every
 * failure must give BOLIDE_OUT_OF_MEMORY and do no harm: the harness and the jobs must still come out right.
 *
 * Before the library enters code that aborts when memory runs out, it takes a block and frees it at once. What
 * fits in such a block is not failed, and anything beyond it is, which checks the block's size. */
#include "../host.h"
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LEAST_HEADROOM = 4096 };

void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size), *__libc_realloc(void *old, size_t size),
    *__libc_memalign(size_t alignment, size_t size), __libc_free(void *block);

static const char *call;
static int armed, refused, stays_out;
static long doomed, made, failures;
static size_t refused_size;
/* Bytes taken since this attempt began, and how many are known to be there. */
static long live, headroom;
static void *newest;

static int may_have(size_t size) {
    if (!armed || live + (long)size <= headroom) return 1;
    /* A table that is refused asks for less, and must not get that either. */
    const int is_retry = refused && made == doomed + 1 && size < refused_size;
    if (made++ != doomed && !is_retry && !(refused && stays_out)) return 1;
    refused = 1, refused_size = size, errno = ENOMEM;
    return 0;
}

static void *taken(void *block) {
    if (armed) live += (long)malloc_usable_size(block), newest = block;
    return block;
}

void *malloc(size_t size) { return may_have(size) ? taken(__libc_malloc(size)) : NULL; }

void *calloc(size_t count, size_t size) { return may_have(count * size) ? taken(__libc_calloc(count, size)) : NULL; }

int posix_memalign(void **block, size_t alignment, size_t size) {
    return may_have(size) && (*block = taken(__libc_memalign(alignment, size))) ? 0 : ENOMEM;
}

void *realloc(void *old, size_t size) {
    if (!may_have(size)) return NULL;
    if (armed) live -= (long)malloc_usable_size(old);
    return taken(__libc_realloc(old, size));
}

void free(void *block) {
    if (armed && block) {
        const long size = (long)malloc_usable_size(block);
        if (block == newest && size >= LEAST_HEADROOM && live > headroom) headroom = live;
        live -= size, newest = NULL;
    }
    __libc_free(block);
}

static void arm(const char *name) {
    call = name, newest = NULL;
    made = live = headroom = refused = 0;
    armed = 1;
}

static int judge(BolideStatus status) {
    armed = 0;
    if (!refused) return (int)(doomed = 0);
    if (status != BOLIDE_OUT_OF_MEMORY) printf("%s gave %s without allocation %ld\n", call, bolide_status_name(status), doomed);
    REQUIRE(status == BOLIDE_OUT_OF_MEMORY && strstr(bolide_last_error(), "memory ran out"));
    failures++;
    /* A handle may keep what it got, and then the next attempt starts from further on. */
    if (live <= 0) doomed++;
    return 1;
}

static void report_abort(int number) {
    armed = 0;
    printf("%s aborted without allocation %ld\n", call, doomed);
    _exit(number);
}

void host_allocations(void) {
    prepare_jobs();
    const uint64_t expected = run_jobs();
    /* The loader allocates this thread's message on its first use. */
    REQUIRE(bolide_last_error());
    signal(SIGABRT, report_abort);
    before_call = arm, again = judge;
    for (stays_out = 0; stays_out < 2; stays_out++) {
        const char *folder = stays_out ? "for-good" : "once";
        REQUIRE(mkdir(folder, 0777) == 0 && chdir(folder) == 0 && run_harness_sparing_streams() == 0 && chdir("..") == 0);
    }
    REQUIRE(run_jobs() == expected && failures > 1000 && harmless_failures > 100);
    printf("allocations: %ld failed one by one, and each gave BOLIDE_OUT_OF_MEMORY; the %ld in edits left their paths whole\n", failures,
           harmless_failures);
}
