// Drives the flat interface from plain C, through the shared library.
#include "check.h"

int main(void) {
  test_worlds();
  test_things();
  test_characters();
  test_refusals();
  return verdict();
}
