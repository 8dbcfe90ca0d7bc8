#pragma once

#include "cuda_fp16.h"
#include "hggc_runtime.h"
