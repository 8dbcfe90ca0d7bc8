#include <doctest/doctest.h>

#include "filters/launch_filter.hpp"

using namespace acu;
using doctest::Contains;
using Positions = std::vector<int>;

namespace {

constexpr const char* kFoo = "_Z3fooPfii";              // foo(float*, int, int)
constexpr const char* kBarFoo = "_Z7bar_foov";          // bar_foo()
constexpr const char* kScale = "_ZN2ns5scaleIfEEvPT_";  // void ns::scale<float>(float*)

// Launches 1, 4, 7... are foo on stream 3; 2, 5... are bar_foo on stream 7; 3, 6... are scale on device 1.
Positions taken(const FilterRules& rules, int launches = 9) {
  LaunchFilter filter(rules);
  const std::pair<const char*, LaunchPlace> cycle[] = {{kFoo, {0, 1, 3}}, {kBarFoo, {0, 1, 7}}, {kScale, {1, 2, 3}}};
  Positions positions;
  for (int launch = 1; launch <= launches; ++launch) {
    const auto& [kernel, place] = cycle[(launch - 1) % 3];
    if (filter.decide(kernel, place) == Verdict::kTaken) positions.push_back(launch);
  }
  return positions;
}

}  // namespace

TEST_CASE("a kernel is chosen by any of its spellings") {
  CHECK(taken({.kernel_name = "foo"}) == Positions{1, 4, 7});
  CHECK(taken({.kernel_name = "regex:foo"}, 3) == Positions{1, 2});
  CHECK(taken({.kernel_name = "scale"}, 3) == Positions{3});
  CHECK(taken({.kernel_name = "ns::scale"}, 3) == Positions{3});
  CHECK(taken({.name_base = "mangled", .kernel_name = kBarFoo}, 3) == Positions{2});
  CHECK(taken({.name_base = "demangled", .kernel_name = "foo"}).empty());
  for (const char* name : {"foo(float*,int,int)", "foo(float*, int, int)"}) {
    CHECK(taken({.name_base = "demangled", .kernel_name = name}, 3) == Positions{1});
  }
  for (const char* name : {"ns::scale<float>(float*)", "void ns::scale<float>(float*)"}) {
    CHECK(taken({.name_base = "demangled", .kernel_name = name}, 3) == Positions{3});
  }
}

TEST_CASE("what each kernel id selects") {
  CHECK(taken({.kernel_id = "::foo:2"}) == Positions{4});
  CHECK(taken({.kernel_id = ":::foo:2"}) == Positions{4});
  CHECK(taken({.kernel_id = "1:3::5"}, 18) == Positions{13});
  CHECK(taken({.kernel_name = "foo", .kernel_id = "::::.*5|3"}, 45) == Positions{7, 13, 43});
  CHECK(taken({.kernel_id = "::regex:^.*foo$"}, 3) == Positions{1, 2});
  CHECK(taken({.kernel_id = "::regex:^(?!foo)"}, 3) == Positions{2, 3});
  CHECK(taken({.kernel_id = "::ns::scale:2"}) == Positions{6});
  CHECK(taken({.kernel_id = "::regex:^(?:foo|scale):3"}) == Positions{7, 9});
  CHECK(taken({.kernel_id = "2::"}, 3) == Positions{3});
}

TEST_CASE("a malformed kernel id names its field") {
  CHECK_THROWS_WITH(parse_kernel_id("foo"), Contains("no colon follows the context"));
  CHECK_THROWS_WITH(parse_kernel_id("1:x:foo"), Contains("the stream is 'x'"));
  CHECK_THROWS_WITH(parse_kernel_id("::foo:1:2"), Contains("too many fields"));
}

TEST_CASE("skips and the count apply in order") {
  CHECK(taken({.kernel_name = "foo", .skip_before_match = 2}) == Positions{4, 7});
  CHECK(taken({.kernel_name = "foo", .skip = 2}) == Positions{7});
  CHECK(taken({.devices = {0}, .skip_before_match = 1, .skip = 1, .count = 2}) == Positions{4, 5});
}

TEST_CASE("launches while the profiler is off count towards nothing") {
  LaunchFilter filter({.starts_on = false, .kernel_id = "::foo:1"});
  CHECK(filter.decide(kFoo, {}) == Verdict::kProfilerOff);
  filter.switch_profiler(true);
  CHECK(filter.decide(kFoo, {}) == Verdict::kTaken);
  CHECK(taken({.starts_on = false, .obeys_start_and_stop = false}, 2) == Positions{1, 2});
}
