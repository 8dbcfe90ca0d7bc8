// Half precision.
#pragma once

#include "cuda_runtime.h"

__ACU_ANYWHERE float __acu_widen_half(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }
__ACU_ANYWHERE unsigned short __acu_narrow_half(float value) {
  return __builtin_bit_cast(unsigned short, (_Float16)value);
}

#define __ACU_T __half
#define __ACU_T2 __half2
#define __ACU_RAW __half_raw
#define __ACU_RAW2 __half2_raw
#define __ACU_PTX "f16"
#define __ACU_NAME(before, after) before##half##after
#include "acu_cc/sixteen_bits.h"

typedef __half half;
typedef __half2 half2;

__ACU_ANYWHERE __half2 __half2half2(__half a) { return {a, a}; }
