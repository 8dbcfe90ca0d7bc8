// The atomic functions, each also with _block and _system. The simulator gives all three the widest scope.
#pragma once
#pragma GCC system_header

// clang-format off
#define __ACU_ATOMIC(name, T, parameters, ...)                                  \
  __ACU_DEVICE T name parameters { __VA_ARGS__; }                               \
  __ACU_DEVICE T name##_block parameters { __VA_ARGS__; }                       \
  __ACU_DEVICE T name##_system parameters { __VA_ARGS__; }
#define __ACU_FETCH(name, T, operation)                                         \
  __ACU_ATOMIC(name, T, (T* at, T value), return __atomic_fetch_##operation(at, value, __ATOMIC_RELAXED))
#define __ACU_EXCHANGE(T)                                                       \
  __ACU_ATOMIC(atomicExch, T, (T* at, T value), T old; __atomic_exchange(at, &value, &old, __ATOMIC_RELAXED); return old)
#define __ACU_COMPARE(T)                                                        \
  __ACU_ATOMIC(atomicCAS, T, (T* at, T expected, T value),                      \
               __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
               return expected)
#define __ACU_INTEGER_ATOMICS(T)                                                \
  __ACU_FETCH(atomicAdd, T, add) __ACU_FETCH(atomicSub, T, sub) __ACU_FETCH(atomicMin, T, min) \
  __ACU_FETCH(atomicMax, T, max) __ACU_FETCH(atomicAnd, T, and) __ACU_FETCH(atomicOr, T, or)   \
  __ACU_FETCH(atomicXor, T, xor) __ACU_EXCHANGE(T) __ACU_COMPARE(T)

__ACU_INTEGER_ATOMICS(int)
__ACU_INTEGER_ATOMICS(unsigned)
__ACU_INTEGER_ATOMICS(unsigned long long)
__ACU_FETCH(atomicMin, long long, min) __ACU_FETCH(atomicMax, long long, max)
__ACU_FETCH(atomicAdd, float, add) __ACU_EXCHANGE(float) __ACU_COMPARE(unsigned short)
__ACU_FETCH(atomicAdd, double, add)
__ACU_ATOMIC(atomicInc, unsigned, (unsigned* at, unsigned limit), return __nvvm_atom_inc_gen_ui(at, limit))
__ACU_ATOMIC(atomicDec, unsigned, (unsigned* at, unsigned limit), return __nvvm_atom_dec_gen_ui(at, limit))
    // clang-format on
