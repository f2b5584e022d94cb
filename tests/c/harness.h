/* A suite is a file in suites/ that defines `void test_<file name>(void)`. It runs in an empty folder. */
#ifndef HARNESS_H
#define HARNESS_H
#include <bolide.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

void check(int holds, const char *what, const char *file, int line);
void check_status(BolideStatus got, BolideStatus wanted, const char *word, const char *call, const char *file,
                  int line);

#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
#define NEAR(a, b, tolerance) CHECK(fabs((double)(a) - (double)(b)) <= (tolerance))
#define SAME(a, b) CHECK(sizeof(a) == sizeof(b) && memcmp(&(a), &(b), sizeof(a)) == 0)
/* Every export that returns a status must stand first in an OK and in a FAILS. */
#define OK(call) check_status(call, BOLIDE_OK, NULL, #call, __FILE__, __LINE__)
/* The message must contain `word`. */
#define FAILS(call, status, word) check_status(call, status, word, #call, __FILE__, __LINE__)

/* Visual C++ refuses NAN in a static initialiser, and warns about INFINITY (C4756). Use bad_float instead. */
#undef NAN
#undef INFINITY
enum { NOT_A_NUMBER, INFINITE_FLOAT, MINUS_INFINITE_FLOAT, BAD_FLOAT_COUNT };
float bad_float(int kind);
#endif
