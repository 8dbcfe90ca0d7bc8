/* Many programs include this and use only the runtime. The simulator has no driver API (cuInit, cuLaunchKernel). */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
