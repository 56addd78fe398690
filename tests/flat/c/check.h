// What the tests in C share.
#ifndef CHECK_H
#define CHECK_H

#include <jounce/flat.h>
#include <stddef.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define CHECK_NEAR(value, expected, tolerance) \
  check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
/// The call succeeds. If not, the program ends, since it has no result to go on with.
#define OK(call) check_ok(call, __FILE__, __LINE__)
/// The call gives this status, and a message with these words in it.
#define REFUSED(call, status, words) check_refused(call, status, words, __FILE__, __LINE__)

void check(bool holds, const char* what, const char* file, int line);
void check_near(double value, double expected, double tolerance, const char* what, const char* file,
                int line);
void check_ok(int32_t status, const char* file, int line);
void check_refused(int32_t status, int32_t expected, const char* words, const char* file, int line);
/// What `main` returns.
int verdict(void);

/// A world with a fixed floor, 40 wide, whose top is at y = 0.
int32_t world_with_floor(int32_t floor_body[2]);
/// A dynamic ball of radius 0.5.
void add_ball(int32_t world, double x, double y, int32_t ball[2]);
void run(int32_t world, int steps);
uint64_t hash_of(int32_t world);
double height_of(int32_t world, const int32_t body[2]);
/// Whether two columns of a row hold this handle.
bool names(const double* columns, const int32_t handle[2]);
const double* next_row(const double* row);

void test_characters(void);
void test_refusals(void);
void test_things(void);
void test_worlds(void);

#endif
