// bfloat16: the upper half of a float.
#pragma once

#include "cuda_fp16.h"

__ACU_ANYWHERE float __acu_widen_bfloat16(unsigned short bits) {
  return __builtin_bit_cast(float, (unsigned)bits << 16);
}
__ACU_ANYWHERE unsigned short __acu_narrow_bfloat16(float value) {
  const unsigned bits = __builtin_bit_cast(unsigned, value);
  return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

#define __ACU_T __nv_bfloat16
#define __ACU_T2 __nv_bfloat162
#define __ACU_RAW __nv_bfloat16_raw
#define __ACU_RAW2 __nv_bfloat162_raw
#define __ACU_PTX "bf16"
#define __ACU_NAME(before, after) before##bfloat16##after
#include "acu_cc/sixteen_bits.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__ACU_ANYWHERE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
