#include "metrics/formula.hpp"

#include <doctest/doctest.h>

#include <random>

using acu::Formula;
using doctest::Contains;

namespace {

std::optional<double> value_of(const std::string& text, const std::vector<double>& inputs = {}) {
  return Formula(text).evaluate(inputs);
}

// A random expression, fully bracketed, with the value that it must have.
std::pair<std::string, double> random_expression(std::mt19937& random, int depth) {
  if (depth == 0) {
    const unsigned number = random() % 9 + 1;
    return {std::to_string(number), number};
  }
  const auto [left_text, left] = random_expression(random, depth - 1);
  const auto [right_text, right] = random_expression(random, static_cast<int>(random() % depth));
  switch (random() % 4) {
    case 0:
      return {"(" + left_text + " + " + right_text + ")", left + right};
    case 1:
      return {"(" + left_text + "-" + right_text + ")", left - right};
    case 2:
      return {"(" + left_text + " * " + right_text + ")", left * right};
    default:
      return {"min(" + left_text + "," + right_text + ")", std::min(left, right)};
  }
}

}  // namespace

TEST_CASE("operators bind as in arithmetic") {
  CHECK(value_of("2 + 3 * 4") == 14);
  CHECK(value_of("10 - 4 - 3") == 3);
  CHECK(value_of("24 / 4 / 2") == 3);
  CHECK(value_of("-2 * -(1 + 2)") == 6);
  CHECK(value_of("1.5e3 + .5") == 1500.5);
  CHECK(value_of("MAX(1, 7, 3) - min(4, 2)") == 5);
}

TEST_CASE("a metric named twice is one input") {
  const Formula formula("a__x.sum / (a__x.sum + b__y.avg.per_second)");
  CHECK(formula.inputs() == std::vector<std::string>{"a__x.sum", "b__y.avg.per_second"});
  CHECK(formula.evaluate(std::vector<double>{1, 3}) == 0.25);
}

TEST_CASE("division by zero gives no value, wherever it is") {
  CHECK_FALSE(value_of("1 / x", {0}));
  CHECK_FALSE(value_of("min(5, 1 / 0)"));
  CHECK_FALSE(value_of("1 / (1 / 0)"));
}

TEST_CASE("a malformed formula is refused with its column") {
  CHECK_THROWS_WITH(Formula("1 +"), Contains("column 4"));
  CHECK_THROWS_WITH(Formula("a b"), Contains("an operator at column 3"));
  CHECK_THROWS_WITH(Formula("(a"), Contains("')'"));
  CHECK_THROWS_WITH(Formula("sqrt(a)"), Contains("unknown function 'sqrt'"));
  CHECK_THROWS(Formula(""));
}

TEST_CASE("nesting works up to its limit and is refused past it") {
  std::string opening, closing;
  for (int level = 0; level < 64; ++level) {
    opening += "max(0, 1 + 1 * ";
    closing += ")";
  }
  CHECK(value_of(opening + "1" + closing) == 65);
  CHECK_THROWS_WITH(Formula(std::string(1 << 20, '(')), Contains("limit of 64"));
}

TEST_CASE("random expressions have the values that built them") {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (int round = 0; round < 300; ++round) {
    const auto [text, expected] = random_expression(random, 5);
    CHECK_MESSAGE(value_of(text) == expected, text);
  }
}
