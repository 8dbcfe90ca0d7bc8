// A check for the programs here, on the host and on the device. A case passes when none of its checks prints.
#pragma once

#include "harness.cuh"

#define EXPECT(...) (ok &= (__VA_ARGS__) || (printf("line %d: not so: %s\n", __LINE__, #__VA_ARGS__), false))
#define SUCCEEDS(...) EXPECT((__VA_ARGS__) == cudaSuccess)
