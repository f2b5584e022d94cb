/* A host is a file in checks/ that defines `void host_<file name>(void)`. It runs in a process and an empty
 * folder of its own, with the library loaded, and ends by printing "<file name>: " and what it measured. */
#ifndef HOST_H
#define HOST_H
#include "../c/golden/golden.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(int holds, const char *what, const char *file, int line);
#define REQUIRE(condition) require(!!(condition), #condition, __FILE__, __LINE__)
#define MUST(call) REQUIRE((call) == BOLIDE_OK)

/* The whole of tests/c, golden hashes included. Returns 0 if it passes. */
int run_harness(void);

/* A figure in bytes from /proc/self/status, such as "VmSize:". */
size_t process_bytes(const char *label);
void write_file(const char *name, const void *bytes, size_t size);

/* library.c passes every call on to the library that is loaded. */
extern const char *library_path;
void load_library(void);
void unload_library(void);
/* If set, these surround each call that returns a status, which is repeated while `again` says so. */
extern void (*before_call)(const char *name);
extern int (*again)(BolideStatus status);
/* If set, this runs before each repeat, with no hooks. It checks that the failure did no harm. */
extern void (*after_failure)(void);
/* The harness, but with no hooks around the updates of streams and views. After one that failed, the same events come
 * in other batches, which a golden hash tells apart. The jobs check those updates. */
int run_harness_sparing_streams(void);

/* jobs.c: large inputs for the calls that need memory or recurse. Returns a hash of their output. */
void prepare_jobs(void);
uint64_t run_jobs(void);
/* edits.c: the jobs that change paths. */
uint64_t run_edits(uint64_t hash);
/* How many of those have failed, and were seen to leave their paths as they were. */
extern long harmless_failures;
#endif
