/* As cuda.h: the simulator has no driver API (hgInit, hgLaunchKernel). */
#pragma once

#include "cuda.h"

#define HGGC_VERSION CUDA_VERSION
