/* The build defines SUITES and GOLDENS as X(name) for each file in suites/ and golden/. */
#include "harness.h"
#include <stdio.h>

#define X(name) void test_##name(void);
SUITES
#undef X
#define X(name) uint64_t golden_##name(void); extern const uint64_t expected_##name;
GOLDENS
#undef X

static int passed, failed;

float bad_float(int kind) {
    static const uint32_t bits[BAD_FLOAT_COUNT] = {0x7fc00000, 0x7f800000, 0xff800000};
    float value;
    memcpy(&value, &bits[kind], sizeof value);
    return value;
}

void check(int holds, const char *what, const char *file, int line) {
    if (!holds) printf("%s:%d: failed: %s\n", file, line, what);
    passed += holds;
    failed += !holds;
}

void check_status(BolideStatus got, BolideStatus wanted, const char *word, const char *call, const char *file,
                  int line) {
    const int holds = got == wanted && (!word || strstr(bolide_last_error(), word));
    check(holds, call, file, line);
    if (!holds) printf("  gave %s; the last error is: %s\n", bolide_status_name(got), bolide_last_error());
}

static void check_golden(const char *name, uint64_t hash, uint64_t expected) {
    printf("golden %s 0x%08x%08x\n", name, (unsigned)(hash >> 32), (unsigned)hash);
    check(hash != 0 && hash == expected, name, "golden hash", 0);
}

int main(void) {
#define X(name) test_##name();
    SUITES
#undef X
#define X(name) check_golden(#name, golden_##name(), expected_##name);
    GOLDENS
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
