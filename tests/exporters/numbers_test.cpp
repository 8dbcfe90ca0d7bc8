#include <doctest/doctest.h>

#include "pages/pages.hpp"

using acu::pages::format_number;

TEST_CASE("numbers are plain digits") {
  CHECK(format_number(1015808, "") == "1015808");
  CHECK(format_number(4.5e15, "byte/second") == "4500000000000000");
  CHECK(format_number(21512.194, "cycle") == "21512.19");
  CHECK(format_number(100, "%") == "100.00");
  CHECK(format_number(0.5, "") == "0.50");
  CHECK(format_number(-0.0, "") == "0");
}

TEST_CASE("a small value does not read as zero") { CHECK(format_number(0.00012345, "%") == "0.000123"); }
