#define BOOST_TEST_MODULE jounce
#include <boost/test/unit_test.hpp>
