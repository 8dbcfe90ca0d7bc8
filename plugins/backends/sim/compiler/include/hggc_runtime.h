/* The runtime under the PPU's names: hggcX is cudaX. The build makes the list of names from CUDA's headers here. */
#pragma once

#include "../hggc_names.h"
#include "cuda_runtime.h"

#define __HGGCRT_DRIVER_TYPES_H__
#define HGGCRT_VERSION CUDART_VERSION
#define HGGCRTAPI
#define HGGCRT_CB
