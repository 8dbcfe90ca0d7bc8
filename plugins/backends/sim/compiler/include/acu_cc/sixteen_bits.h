// A 16-bit floating-point type and its pair. Included once for each format, with these defined:
//   __ACU_T, __ACU_T2       the types
//   __ACU_PTX               PTX's name for the format
//   __ACU_NAME(a, b)        a function's name: the format's name between a and b
//   __ACU_RAW, __ACU_RAW2   the types that show the bits
// and with __ACU_NAME(__acu_widen_, ) and __ACU_NAME(__acu_narrow_, ), the host's conversions.

// clang-format off
struct __align__(2) __ACU_RAW { unsigned short x; };
struct __align__(4) __ACU_RAW2 { unsigned short x, y; };

struct __align__(2) __ACU_T {
  __ACU_T() = default;
  __ACU_MEMBER constexpr __ACU_T(__ACU_RAW raw) : __x(raw.x) {}
  __ACU_MEMBER __ACU_T(float value) {
#ifdef __CUDA_ARCH__
    asm("cvt.rn." __ACU_PTX ".f32 %0, %1;" : "=h"(__x) : "f"(value));
#else
    __x = __ACU_NAME(__acu_narrow_, )(value);
#endif
  }
  // Rounding to odd first keeps the second rounding right.
  __ACU_MEMBER __ACU_T(double value) {
    const float near = (float)value;
    unsigned bits = __builtin_bit_cast(unsigned, near);
    if (value == value && near != value) bits = (bits - (__builtin_fabs(near) > __builtin_fabs(value))) | 1;
    *this = __ACU_T(__builtin_bit_cast(float, bits));
  }
  template <class Integer, class = decltype(Integer() % 2), class = char[!__is_class(Integer) ? 1 : -1]>
  __ACU_MEMBER __ACU_T(Integer value) : __ACU_T((double)value) {}

  __ACU_MEMBER operator __ACU_RAW() const { return {__x}; }
  __ACU_MEMBER operator float() const { return __ACU_NAME(__acu_widen_, )(__x); }

  unsigned short __x;
};

struct __align__(4) __ACU_T2 {
  __ACU_T2() = default;
  __ACU_MEMBER constexpr __ACU_T2(__ACU_T low, __ACU_T high) : x(low), y(high) {}
  __ACU_MEMBER constexpr __ACU_T2(__ACU_RAW2 raw) : x(__ACU_RAW{raw.x}), y(__ACU_RAW{raw.y}) {}
  __ACU_MEMBER operator __ACU_RAW2() const { return {x.__x, y.__x}; }

  __ACU_T x, y;
};

__ACU_ANYWHERE __ACU_T __ACU_NAME(__float2, )(float a) { return a; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__float2, _rn)(float a) { return a; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__double2, )(double a) { return a; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__int2, _rn)(int a) { return a; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__uint2, _rn)(unsigned a) { return a; }
__ACU_ANYWHERE float __ACU_NAME(__, 2float)(__ACU_T a) { return a; }
__ACU_ANYWHERE int __ACU_NAME(__, 2int_rz)(__ACU_T a) { return (int)(float)a; }
__ACU_ANYWHERE int __ACU_NAME(__, 2int_rn)(__ACU_T a) { return (int)__builtin_rintf(a); }
__ACU_ANYWHERE short __ACU_NAME(__, _as_short)(__ACU_T a) { return (short)a.__x; }
__ACU_ANYWHERE unsigned short __ACU_NAME(__, _as_ushort)(__ACU_T a) { return a.__x; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__short_as_, )(short a) { return __ACU_RAW{(unsigned short)a}; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__ushort_as_, )(unsigned short a) { return __ACU_RAW{a}; }

__ACU_ANYWHERE __ACU_T2 __ACU_NAME(make_, 2)(__ACU_T low, __ACU_T high) { return {low, high}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__halves2, 2)(__ACU_T low, __ACU_T high) { return {low, high}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__floats2, 2_rn)(float low, float high) { return {low, high}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__float2, 2_rn)(float a) { return {a, a}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
__ACU_ANYWHERE float2 __ACU_NAME(__, 22float2)(__ACU_T2 a) { return {a.x, a.y}; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__low2, )(__ACU_T2 a) { return a.x; }
__ACU_ANYWHERE __ACU_T __ACU_NAME(__high2, )(__ACU_T2 a) { return a.y; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__low2, 2)(__ACU_T2 a) { return {a.x, a.x}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__high2, 2)(__ACU_T2 a) { return {a.y, a.y}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__lows2, 2)(__ACU_T2 a, __ACU_T2 b) { return {a.x, b.x}; }
__ACU_ANYWHERE __ACU_T2 __ACU_NAME(__highs2, 2)(__ACU_T2 a, __ACU_T2 b) { return {a.y, b.y}; }
__ACU_ANYWHERE __ACU_T2 __lowhigh2highlow(__ACU_T2 a) { return {a.y, a.x}; }
__ACU_ANYWHERE float __low2float(__ACU_T2 a) { return a.x; }
__ACU_ANYWHERE float __high2float(__ACU_T2 a) { return a.y; }

// One instruction on the device; through a wider type on the host.
#ifdef __CUDA_ARCH__
#define __ACU_BITS(pair) __builtin_bit_cast(unsigned, pair)
#define __ACU_OPERATION(name, on_host)                                                          \
  __ACU_ANYWHERE __ACU_T __h##name(__ACU_T a, __ACU_T b) {                                      \
    __ACU_T result;                                                                             \
    asm(#name "." __ACU_PTX " %0, %1, %2;" : "=h"(result.__x) : "h"(a.__x), "h"(b.__x));        \
    return result;                                                                              \
  }                                                                                             \
  __ACU_ANYWHERE __ACU_T2 __h##name##2(__ACU_T2 a, __ACU_T2 b) {                                \
    unsigned result;                                                                            \
    asm(#name "." __ACU_PTX "x2 %0, %1, %2;" : "=r"(result) : "r"(__ACU_BITS(a)), "r"(__ACU_BITS(b))); \
    return __builtin_bit_cast(__ACU_T2, result);                                                \
  }
__ACU_ANYWHERE __ACU_T __hfma(__ACU_T a, __ACU_T b, __ACU_T c) {
  __ACU_T result;
  asm("fma.rn." __ACU_PTX " %0, %1, %2, %3;" : "=h"(result.__x) : "h"(a.__x), "h"(b.__x), "h"(c.__x));
  return result;
}
__ACU_ANYWHERE __ACU_T2 __hfma2(__ACU_T2 a, __ACU_T2 b, __ACU_T2 c) {
  unsigned result;
  asm("fma.rn." __ACU_PTX "x2 %0, %1, %2, %3;" : "=r"(result) : "r"(__ACU_BITS(a)), "r"(__ACU_BITS(b)), "r"(__ACU_BITS(c)));
  return __builtin_bit_cast(__ACU_T2, result);
}
#else
#define __ACU_OPERATION(name, on_host)                                                          \
  __ACU_ANYWHERE __ACU_T __h##name(__ACU_T p, __ACU_T q) { const float a = p, b = q; return on_host; } \
  __ACU_ANYWHERE __ACU_T2 __h##name##2(__ACU_T2 a, __ACU_T2 b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; }
__ACU_ANYWHERE __ACU_T __hfma(__ACU_T a, __ACU_T b, __ACU_T c) { return (double)(float)a * (float)b + (float)c; }
__ACU_ANYWHERE __ACU_T2 __hfma2(__ACU_T2 a, __ACU_T2 b, __ACU_T2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
#endif
__ACU_OPERATION(add, a + b)
__ACU_OPERATION(sub, a - b)
__ACU_OPERATION(mul, a * b)
__ACU_OPERATION(min, __builtin_fminf(a, b))
__ACU_OPERATION(max, __builtin_fmaxf(a, b))
#undef __ACU_OPERATION

__ACU_ANYWHERE __ACU_T __hdiv(__ACU_T a, __ACU_T b) { return (float)a / (float)b; }
__ACU_ANYWHERE __ACU_T __hneg(__ACU_T a) { return __ACU_RAW{(unsigned short)(a.__x ^ 0x8000)}; }
__ACU_ANYWHERE __ACU_T __habs(__ACU_T a) { return __ACU_RAW{(unsigned short)(a.__x & 0x7fff)}; }
__ACU_ANYWHERE __ACU_T2 __h2div(__ACU_T2 a, __ACU_T2 b) { return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)}; }
__ACU_ANYWHERE __ACU_T2 __hneg2(__ACU_T2 a) { return {__hneg(a.x), __hneg(a.y)}; }
__ACU_ANYWHERE __ACU_T2 __habs2(__ACU_T2 a) { return {__habs(a.x), __habs(a.y)}; }
__ACU_ANYWHERE bool __hisnan(__ACU_T a) { return __builtin_isnan((float)a); }
__ACU_ANYWHERE int __hisinf(__ACU_T a) { return __builtin_isinf_sign((float)a); }

#define __ACU_OPERATOR(T, sign, function)                                                       \
  __ACU_ANYWHERE T operator sign(const T& a, const T& b) { return function(a, b); }             \
  __ACU_ANYWHERE T& operator sign##=(T& a, const T& b) { return a = function(a, b); }
__ACU_OPERATOR(__ACU_T, +, __hadd) __ACU_OPERATOR(__ACU_T2, +, __hadd2)
__ACU_OPERATOR(__ACU_T, -, __hsub) __ACU_OPERATOR(__ACU_T2, -, __hsub2)
__ACU_OPERATOR(__ACU_T, *, __hmul) __ACU_OPERATOR(__ACU_T2, *, __hmul2)
__ACU_OPERATOR(__ACU_T, /, __hdiv) __ACU_OPERATOR(__ACU_T2, /, __h2div)
__ACU_ANYWHERE __ACU_T operator-(const __ACU_T& a) { return __hneg(a); }
__ACU_ANYWHERE __ACU_T2 operator-(const __ACU_T2& a) { return __hneg2(a); }

// The operators <, == and the rest are float's, through the conversion.
#define __ACU_COMPARISON(name, test)                                                            \
  __ACU_ANYWHERE bool __h##name(__ACU_T p, __ACU_T q) { const float a = p, b = q; return test; } \
  __ACU_ANYWHERE bool __hb##name##2(__ACU_T2 a, __ACU_T2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  __ACU_ANYWHERE __ACU_T2 __h##name##2(__ACU_T2 a, __ACU_T2 b) {                                \
    return {(float)__h##name(a.x, b.x), (float)__h##name(a.y, b.y)};                            \
  }
__ACU_COMPARISON(eq, a == b) __ACU_COMPARISON(ne, a < b || a > b) __ACU_COMPARISON(lt, a < b)
__ACU_COMPARISON(le, a <= b) __ACU_COMPARISON(gt, a > b) __ACU_COMPARISON(ge, a >= b)

#ifdef __CUDA__
#define __ACU_THROUGH_FLOAT(name, function)                                                     \
  __ACU_DEVICE __ACU_T h##name(__ACU_T a) { return function((float)a); }                        \
  __ACU_DEVICE __ACU_T2 h2##name(__ACU_T2 a) { return {h##name(a.x), h##name(a.y)}; }
__ACU_THROUGH_FLOAT(sqrt, sqrtf) __ACU_THROUGH_FLOAT(rsqrt, rsqrtf) __ACU_THROUGH_FLOAT(rcp, __frcp_rn)
__ACU_THROUGH_FLOAT(exp, __expf) __ACU_THROUGH_FLOAT(exp2, exp2f) __ACU_THROUGH_FLOAT(exp10, __exp10f)
__ACU_THROUGH_FLOAT(log, __logf) __ACU_THROUGH_FLOAT(log2, __log2f) __ACU_THROUGH_FLOAT(log10, __log10f)
__ACU_THROUGH_FLOAT(sin, sinf) __ACU_THROUGH_FLOAT(cos, cosf) __ACU_THROUGH_FLOAT(tanh, tanhf)
__ACU_THROUGH_FLOAT(floor, floorf) __ACU_THROUGH_FLOAT(ceil, ceilf) __ACU_THROUGH_FLOAT(trunc, truncf)
__ACU_THROUGH_FLOAT(rint, rintf)

__ACU_DEVICE __ACU_T atomicAdd(__ACU_T* at, __ACU_T value) {
  __ACU_T old;
  asm volatile("atom.add.noftz." __ACU_PTX " %0, [%1], %2;" : "=h"(old.__x) : "l"(at), "h"(value.__x) : "memory");
  return old;
}
__ACU_DEVICE __ACU_T2 atomicAdd(__ACU_T2* at, __ACU_T2 value) {
  unsigned old;
  asm volatile("atom.add.noftz." __ACU_PTX "x2 %0, [%1], %2;"
               : "=r"(old) : "l"(at), "r"(__builtin_bit_cast(unsigned, value)) : "memory");
  return __builtin_bit_cast(__ACU_T2, old);
}
#endif
// clang-format on

#undef __ACU_T
#undef __ACU_T2
#undef __ACU_PTX
#undef __ACU_NAME
#undef __ACU_RAW
#undef __ACU_RAW2
