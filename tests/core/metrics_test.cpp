// Catalogue, equivalents, selection and evaluation together, over a made-up backend.
#include <capnp/serialize-text.h>
#include <doctest/doctest.h>

#include <deque>

#include "metrics/evaluation.hpp"
#include "metrics/selection.hpp"
#include "report/message.hpp"
#include "support/process.hpp"

using namespace acu;
using doctest::Contains;
using Names = std::vector<std::string>;

namespace {

constexpr acu_metric metric(const char* name, const char* formula = nullptr, const char* parts = nullptr) {
  return {sizeof(acu_metric), name, ACU_COUNTER, "", name, formula, parts, nullptr};
}

constexpr acu_metric kMetrics[] = {
    metric("mem__hits.sum"),
    metric("mem__misses.sum"),
    metric("mem__rate.pct", "100 * mem__hits.sum / (mem__hits.sum + mem__misses.sum)"),
    metric("chip__mem_load", "max(mem__hits.sum, mem__misses.sum)", "mem__hits.sum,mem__misses.sum"),
    metric("chip__peak", "4 * 8"),
    metric("loop__a", "loop__b + 1"),
    metric("loop__b", "loop__a + 1"),
    metric("bad__formula", "1 +"),
};

bool visit_named(void* /*self*/, const char* name, acu_metric_visitor visit, void* user, acu_error* /*error*/) {
  for (const acu_metric& each : kMetrics) {
    if (name == nullptr || std::string_view(name) == each.name) visit(user, &each);
  }
  return true;
}

constexpr acu_catalogue kTable{sizeof kTable, visit_named,
                               [](void* self, acu_metric_visitor visit, void* user, acu_error* error) {
                                 return visit_named(self, nullptr, visit, user, error);
                               }};

Equivalents equivalents() {
  Equivalents table;
  table.add_pair("mem__hits", "other__found");
  table.add_pair("absent__here", "mem__misses");
  table.add_unmatched("other__only", "this chip has no such unit");
  table.add_unmatched("mem__rate", "the other chip has no such rate");
  return table;
}

struct Bench {
  Messages messages;
  Catalogue catalogue{{{&kTable, nullptr, true}}, equivalents()};
  std::deque<capnp::MallocMessageBuilder> storage;
  Sections sections{
      section(
          R"((identifier="Load", sets=["small","big"], header=[(label="Load", metric="chip__mem_load")], collected=["breakdown:chip__mem_load"]))"),
      section(
          R"((identifier="Load_Tables", sets=["big"], header=[(metric="mem__rate.pct")], groups=[(name="pair", metrics=["chip__peak","mem__hits.sum"])]))")};

  schema::Section::Reader section(const char* text) {
    auto root = storage.emplace_back().initRoot<schema::Section>();
    capnp::TextCodec().decode(text, root);
    return root;
  }

  Selection select(Request request) {
    request.default_set = "small";
    return {request, sections, catalogue, messages};
  }

  Value evaluate(const std::string& name, const std::vector<Value>& collected) {
    const Evaluation evaluation({name}, catalogue, messages);
    REQUIRE(evaluation.collected().size() == collected.size());
    Slots slots = evaluation.seed(collected);
    evaluation.compute(slots, ACU_MODELLED);
    return slots[*evaluation.slot_of(name)];
  }
};

}  // namespace

TEST_CASE_FIXTURE(Bench, "the backend collects only what has no formula, once") {
  const Evaluation evaluation({"mem__rate.pct", "other__found.sum", "chip__peak"}, catalogue, messages);
  CHECK(evaluation.collected() == Names{"mem__hits.sum", "mem__misses.sum"});
}

TEST_CASE_FIXTURE(Bench, "a derived value is of its least certain input's kind") {
  const Value counted = evaluate("mem__rate.pct", {{3, ACU_COUNTED}, {1, ACU_COUNTED}});
  CHECK(counted.number == 75);
  CHECK(counted.kind == ACU_COUNTED);
  CHECK(evaluate("mem__rate.pct", {{3, ACU_MODELLED}, {1, ACU_COUNTED}}).kind == ACU_MODELLED);
  CHECK(evaluate("chip__peak", {}).kind == ACU_MODELLED);
}

TEST_CASE_FIXTURE(Bench, "a gap stays a gap, with its reason") {
  const Value missing = evaluate("chip__mem_load", {{3, ACU_COUNTED}, {0, ACU_NOT_AVAILABLE, "lost"}});
  CHECK(missing.kind == ACU_NOT_AVAILABLE);
  CHECK(missing.reason == "lost");
  CHECK(evaluate("mem__rate.pct", {{0, ACU_COUNTED}, {0, ACU_COUNTED}}).reason == "division by zero");
  CHECK(test::contains(evaluate("other__only.sum", {}).reason, "no such unit"));
}

TEST_CASE_FIXTURE(Bench, "equivalents work from either side, and keep the suffix") {
  CHECK(catalogue.find("other__found.sum")->formula == "mem__hits.sum");
  CHECK(catalogue.find("absent__here.sum")->formula == "mem__misses.sum");
  CHECK(catalogue.find("other__found.nonsense") == nullptr);
  CHECK(catalogue.find("other__found_more.sum") == nullptr);
}

TEST_CASE_FIXTURE(Bench, "a circular or malformed formula is a warning and a gap") {
  CHECK(test::contains(evaluate("loop__a", {}).reason, "loop__a -> loop__b -> loop__a"));
  CHECK(test::contains(evaluate("bad__formula", {}).reason, "column 4"));
  CHECK(messages.warnings().size() == 2);
}

TEST_CASE_FIXTURE(Bench, "what each way of choosing collects") {
  CHECK(select({}).entries() == Names{"breakdown:chip__mem_load", "chip__mem_load"});
  CHECK(select({}).metrics() == Names{"chip__mem_load", "mem__hits.sum", "mem__misses.sum"});
  CHECK(select({.sets = {"big"}}).sections().size() == 2);
  CHECK(select({.sections = {"regex:.*oad"}}).sections().size() == 1);
  CHECK(select({.metrics = {"breakdown:chip__mem_load"}}).metrics() == Names{"mem__hits.sum", "mem__misses.sum"});
  CHECK(select({.metrics = {"group:pair", "chip__peak"}}).metrics() == Names{"chip__peak", "mem__hits.sum"});
  CHECK(select({.metrics = {"regex:^mem__(?!rate)"}}).metrics() == Names{"mem__hits.sum", "mem__misses.sum"});
  CHECK(select({.metrics = {"regex:found"}}).metrics() == Names{"other__found.sum"});
  CHECK(select({.sections = {"Load_Tables"}, .metrics = {"chip__peak"}}).metrics() ==
        Names{"chip__peak", "mem__rate.pct"});
  CHECK(messages.warnings().empty());
}

TEST_CASE_FIXTURE(Bench, "a set gives way to metrics, with a warning, unless they add up") {
  CHECK(select({.sets = {"big"}, .metrics = {"chip__peak"}, .adds_up = true}).sections().size() == 2);
  CHECK(messages.warnings().empty());
  CHECK(select({.sets = {"big"}, .metrics = {"chip__peak"}}).sections().empty());
  CHECK(test::contains(messages.warnings().at(0), "--selection add"));
}

TEST_CASE_FIXTURE(Bench, "unknown names are refused with the nearest") {
  CHECK_THROWS_WITH(select({.sets = {"bog"}}), Contains("did you mean 'big'"));
  CHECK_THROWS_WITH(select({.sections = {"load"}}), Contains("did you mean 'Load'"));
  CHECK_THROWS_WITH(select({.metrics = {"mem__hits"}}), Contains("did you mean 'mem__hits.sum'"));
  CHECK_THROWS_WITH(select({.metrics = {"mem__rate.pcx"}}), Contains("did you mean 'mem__rate.pct'"));
  CHECK_THROWS_WITH(select({.metrics = {"group:pear"}}), Contains("did you mean 'group:pair'"));
  CHECK_THROWS_WITH(select({.metrics = {"breakdown:chip__peak"}}), Contains("has no breakdown"));
  CHECK_THROWS_WITH(select({.metrics = {"regex:zzz"}}), Contains("matches no metric"));
  CHECK_THROWS_WITH(select({.metrics = {"regex:(a"}}), Contains("malformed"));
}
