#include "sim/model/ledger.hpp"

#include <algorithm>

namespace acu::sim {

Ledger::Ledger(const Chip& chip, uint32_t used_cus) {
  Chip used = chip;
  used.cu_count = used_cus;
  for (const CounterInfo& info : all_counters()) {
    Page& page = pages_[static_cast<size_t>(info.hardware_unit)];
    if (page.counters++ == 0) page.first_counter = static_cast<size_t>(info.counter);
    page.instances = instance_count(info.hardware_unit, used);
  }
  for (Page& page : pages_) page.values.resize(page.counters * page.instances);
}

CounterValues Ledger::roll_up(const Chip& chip) const {
  CounterValues totals;
  for (size_t unit = 0; unit < pages_.size(); ++unit) {
    const Page& page = pages_[unit];
    const bool keeps_all = page.instances == instance_count(static_cast<HardwareUnit>(unit), chip);
    for (size_t instance = 0; instance < page.instances; ++instance) {
      for (size_t counter = 0; counter < page.counters; ++counter) {
        const double value = page.values[instance * page.counters + counter];
        CounterValue& total = totals.values[page.first_counter + counter];
        total.sum += value;
        total.min = instance == 0 && keeps_all ? value : std::min(total.min, value);
        total.max = std::max(total.max, value);
      }
    }
  }
  return totals;
}

}  // namespace acu::sim
