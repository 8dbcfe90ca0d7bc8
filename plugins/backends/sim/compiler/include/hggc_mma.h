#pragma once

#include "hggc_bf16.h"
#include "mma.h"

#ifdef __CUDA__
namespace awmma = nvcuda::wmma;
#endif
