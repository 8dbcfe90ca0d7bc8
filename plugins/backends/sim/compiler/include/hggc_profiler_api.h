#pragma once

#include "cuda_profiler_api.h"
#include "hggc_runtime.h"
