// Conversions and arithmetic with a chosen rounding, and reading one type's bits as another's.
#pragma once
#pragma GCC system_header

__ACU_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__ACU_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__ACU_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__ACU_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__ACU_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__ACU_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__ACU_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__ACU_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__ACU_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}
__ACU_DEVICE double __int2double_rn(int x) { return x; }
__ACU_DEVICE double __uint2double_rn(unsigned x) { return x; }
__ACU_DEVICE float __frsqrt_rn(float x) { return 1 / __builtin_sqrt((double)x); }

// clang-format off
// CUDA's suffix for a rounding, then PTX's.
#define __ACU_ROUNDINGS(define, ...) \
  define(rn, "rn", __VA_ARGS__) define(rz, "rz", __VA_ARGS__) define(ru, "rp", __VA_ARGS__) define(rd, "rm", __VA_ARGS__)

#define __ACU_CONVERT(suffix, mode, name, To, From, types, to, from)                            \
  __ACU_DEVICE To __##name##_##suffix(From x) {                                                 \
    To y;                                                                                       \
    asm("cvt." mode types " %0, %1;" : "=" to(y) : from(x));                                    \
    return y;                                                                                   \
  }
#define __ACU_TO_INTEGERS(T, type, letter)                                                      \
  __ACU_ROUNDINGS(__ACU_CONVERT, T##2int, int, T, "i.s32." type, "r", letter)                   \
  __ACU_ROUNDINGS(__ACU_CONVERT, T##2uint, unsigned, T, "i.u32." type, "r", letter)             \
  __ACU_ROUNDINGS(__ACU_CONVERT, T##2ll, long long, T, "i.s64." type, "l", letter)              \
  __ACU_ROUNDINGS(__ACU_CONVERT, T##2ull, unsigned long long, T, "i.u64." type, "l", letter)    \
  __ACU_ROUNDINGS(__ACU_CONVERT, ll2##T, T, long long, "." type ".s64", letter, "l")            \
  __ACU_ROUNDINGS(__ACU_CONVERT, ull2##T, T, unsigned long long, "." type ".u64", letter, "l")
__ACU_TO_INTEGERS(float, "f32", "f")
__ACU_TO_INTEGERS(double, "f64", "d")
__ACU_ROUNDINGS(__ACU_CONVERT, int2float, float, int, ".f32.s32", "f", "r")
__ACU_ROUNDINGS(__ACU_CONVERT, uint2float, float, unsigned, ".f32.u32", "f", "r")
__ACU_ROUNDINGS(__ACU_CONVERT, double2float, float, double, ".f32.f64", "f", "d")

#define __ACU_ONE(name, T, instruction, letter)                                                 \
  __ACU_DEVICE T name(T x) { T y; asm(instruction " %0, %1;" : "=" letter(y) : letter(x)); return y; }
#define __ACU_ARITHMETIC(suffix, mode, prefix, fused, T, type, letter)                          \
  __ACU_TWO(prefix##add_##suffix, T, "add." mode type, letter)                                  \
  __ACU_TWO(prefix##sub_##suffix, T, "sub." mode type, letter)                                  \
  __ACU_TWO(prefix##mul_##suffix, T, "mul." mode type, letter)                                  \
  __ACU_TWO(prefix##div_##suffix, T, "div." mode type, letter)                                  \
  __ACU_ONE(prefix##rcp_##suffix, T, "rcp." mode type, letter)                                  \
  __ACU_ONE(prefix##sqrt_##suffix, T, "sqrt." mode type, letter)                                \
  __ACU_DEVICE T fused##_##suffix(T x, T y, T z) {                                              \
    T result;                                                                                   \
    asm("fma." mode type " %0, %1, %2, %3;" : "=" letter(result) : letter(x), letter(y), letter(z)); \
    return result;                                                                              \
  }
__ACU_ROUNDINGS(__ACU_ARITHMETIC, __f, __fmaf, float, ".f32", "f")
__ACU_ROUNDINGS(__ACU_ARITHMETIC, __d, __fma, double, ".f64", "d")
// clang-format on
