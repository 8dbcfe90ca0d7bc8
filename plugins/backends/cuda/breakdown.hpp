// A throughput's parts. CUPTI does not tell them; the PerfWorks library that ships beside it does.
#pragma once

#include "pti/vendor.hpp"

namespace acu::cuda {

// Without that library, every throughput has no parts.
pti::Breakdown load_breakdown(const std::string& cupti_file, const std::string& chip);

}  // namespace acu::cuda
