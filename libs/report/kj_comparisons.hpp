// Cap'n Proto 0.9 compares strings in a way that C++20's reversed operators make ambiguous, which clang refuses.
// The build includes this before anything else.
#pragma once

#include <capnp/common.h>

#if CAPNP_VERSION < 10000
#include <kj/string.h>

namespace kj {

inline bool operator==(const char* left, const StringPtr& right) { return right.operator==(StringPtr(left)); }
inline bool operator!=(const char* left, const StringPtr& right) { return right.operator!=(StringPtr(left)); }

}  // namespace kj
#endif
