// Each expected value is worked out from the PTX manual's definition of the instruction.
#include <bit>
#include <cfenv>
#include <cmath>

#include "rig.hpp"

namespace acu::sim::test {
namespace {

struct Example {
  const char* code;
  uint64_t expected;
};

// The code leaves its result in `result`, a register of `bits` bits.
void check(const std::string& result, int bits, std::initializer_list<Example> examples) {
  Rig rig;
  for (const Example& example : examples) {
    INFO(std::string(example.code));
    rig.write({0, 0});
    rig.run(std::string(example.code) + "; st.global.b" + std::to_string(bits) + " [%data], " + result + ";", 1);
    const Words words = rig.read(2);
    CHECK_EQ(words[0] | uint64_t{words[1]} << 32, example.expected);
  }
}

TEST_CASE("32-bit integer arithmetic") {
  check("%r2", 32,
        {
            {"add.s32 %r2, 0x7fffffff, 1", 0x80000000},
            {"add.sat.s32 %r2, 0x7fffffff, 1", 0x7fffffff},
            {"sub.sat.s32 %r2, -2147483648, 1", 0x80000000},
            {"mul.lo.s32 %r2, -3, 5", 0xfffffff1},
            {"mul.hi.s32 %r2, -3, 5", 0xffffffff},
            {"mul.hi.u32 %r2, 0x80000000, 6", 3},
            {"mad.hi.u32 %r2, 0x80000000, 6, 10", 13},
            {"mul.wide.s16 %r2, -2, 0x7fff", 0xffff0002},
            {"mul24.lo.u32 %r2, 0x1000002, 3", 6},
            {"mul24.hi.u32 %r2, 0x800000, 0x10", 0x800},
            {"mad24.lo.s32 %r2, 0xffffff, 3, 1", 0xfffffffe},
            {"div.s32 %r2, -7, 2", 0xfffffffd},
            {"rem.s32 %r2, -7, 2", 0xffffffff},
            {"div.u32 %r2, 0xfffffff9, 2", 0x7ffffffc},
            {"div.s32 %r2, -2147483648, -1", 0x80000000},
            {"div.u32 %r2, 1, 0", 0xffffffff},
            {"abs.s32 %r2, -5", 5},
            {"neg.s32 %r2, 5", 0xfffffffb},
            {"min.s32 %r2, -1, 1", 0xffffffff},
            {"min.u32 %r2, -1, 1", 1},
            {"max.relu.s32 %r2, -1, -2", 0},
            {"sad.s32 %r2, -3, 4, 10", 17},
            {"dp4a.s32.u32 %r2, 0xff020304, 0xff010101, 1", 0xffffff0b},
            {"dp2a.hi.u32.s32 %r2, 0x00020003, 0xff050000, 0", 13},
            {"add.cc.u32 %r3, 0xffffffff, 1; addc.cc.u32 %r3, 0xffffffff, 0; addc.u32 %r2, 5, 0", 6},
            {"sub.cc.u32 %r3, 0, 1; subc.u32 %r2, 5, 2", 2},
            {"mad.lo.cc.u32 %r3, 0xffffffff, 2, 2; madc.hi.u32 %r2, 0xffffffff, 2, 0", 2},
        });
}

TEST_CASE("bit operations") {
  check("%r2", 32,
        {
            {"shl.b32 %r2, 1, 32", 0},
            {"shr.u32 %r2, 0x80000000, 32", 0},
            {"shr.s32 %r2, 0x80000000, 40", 0xffffffff},
            {"shf.l.wrap.b32 %r2, 0x12345678, 0x9abcdef0, 40", 0xbcdef012},
            {"shf.r.clamp.b32 %r2, 1, 2, 40", 2},
            {"popc.b64 %r2, 0xf0000000f", 8},
            {"clz.b32 %r2, 0", 32},
            {"clz.b64 %r2, 1", 63},
            {"brev.b32 %r2, 0x00000106", 0x60800000},
            {"bfind.u32 %r2, 0x50", 6},
            {"bfind.s32 %r2, -1", 0xffffffff},
            {"bfind.shiftamt.s32 %r2, -6", 29},
            {"bfe.u32 %r2, 0xabcd1234, 12, 8", 0xd1},
            {"bfe.s32 %r2, 0xabcd1234, 12, 8", 0xffffffd1},
            {"bfe.s32 %r2, 0x80000000, 28, 8", 0xfffffff8},
            {"bfi.b32 %r2, 0xabc, 0x11111111, 8, 8", 0x1111bc11},
            {"prmt.b32 %r2, 0x33221180, 0x77665544, 0x8741", 0xff774411},
            {"prmt.b32.f4e %r2, 0x33221100, 0x77665544, 1", 0x44332211},
            {"lop3.b32 %r2, 0xff00ff00, 0x12345678, 0xabcdef01, 0xca", 0x12cd5601},
            {"fns.b32 %r2, 0xaaaaaaaa, 2, 2", 5},
            {"fns.b32 %r2, 0xaaaaaaaa, 2, -1", 1},
            {"szext.wrap.s32 %r2, 0x80, 8", 0xffffff80},
            {"bmsk.clamp.b32 %r2, 28, 8", 0xf0000000},
            {"cnot.b32 %r2, 0", 1},
            {"mov.b32 %r2, {0x1234, 0x5678}", 0x56781234},
            {"mov.b64 {_, %r2}, 0x1122334455667788", 0x11223344},
        });
}

TEST_CASE("64-bit and 16-bit integers") {
  check("%d2", 64,
        {
            {"add.u64 %d2, 0xffffffff, 1", 0x100000000},
            {"sub.u64 %d2, 0x100000000, 1", 0xffffffff},
            {"mul.lo.u64 %d2, 0x100000001, 0x100000003", 0x400000003},
            {"mul.hi.u64 %d2, -1, -1", 0xfffffffffffffffe},
            {"mul.hi.s64 %d2, -1, 5", UINT64_MAX},
            {"mad.wide.s32 %d2, -2, 3, 0x100000000", 0xfffffffa},
            {"shl.b64 %d2, 3, 31", 0x180000000},
            {"shl.b64 %d2, 3, 64", 0},
            {"shl.b64 %d2, 0x180000003, 0", 0x180000003},
            {"shl.b64 %d2, 0x180000003, 32", 0x8000000300000000},
            {"shr.u64 %d2, 0x8000000300000000, 1", 0x4000000180000000},
            {"shr.u64 %d2, 0x8000000300000000, 32", 0x80000003},
            {"shr.u64 %d2, 0x8000000300000000, 64", 0},
            {"shr.s64 %d2, 0x8000000300000000, 1", 0xc000000180000000},
            {"shr.s64 %d2, 0x8000000300000000, 100", 0xffffffffffffffff},
            {"shr.s64 %d2, 0x8000000000000000, 62", 0xfffffffffffffffe},
            {"div.s64 %d2, 0x8000000000000000, -1", 0x8000000000000000},
            {"max.u64 %d2, 0x100000000, 0xffffffff", 0x100000000},
            {"cvt.s64.s32 %d2, -2", 0xfffffffffffffffe},
            {"cvt.u64.u32 %d2, -2", 0xfffffffe},
            {"cvt.s64.s8 %d2, 0x180", 0xffffffffffffff80},
            {"mov.b64 %d2, {1, 2, 3, 4}", 0x0004000300020001},
            {"st.u8 [%data+8], 0xfe; ld.s8 %d2, [%data+8]", 0xfffffffffffffffe},
        });
  check("%h2", 16,
        {
            {"add.u16 %h2, 0xffff, 2; shr.u16 %h2, %h2, 1", 0},
            {"shr.s16 %h2, 0x8000, 4", 0xf800},
            {"mul.hi.u16 %h2, 0x8000, 6", 3},
            {"cvt.sat.u8.s32 %h2, 300", 255},
            {"cvt.sat.s8.s32 %h2, -300", 0xff80},
            {"st.v4.u8 [%data+8], {1, 2, 3, 4}; ld.v2.u16 {%h1, %h2}, [%data+8]", 0x0403},
        });
}

TEST_CASE("comparisons") {
  check("%r2", 32,
        {
            {"setp.lt.s32 %p1, -1, 0; selp.b32 %r2, 7, 9, %p1", 7},
            {"setp.lo.u32 %p1, -1, 0; selp.b32 %r2, 7, 9, %p1", 9},
            {"setp.gt.s64 %p1, 0x100000000, 5; selp.b32 %r2, 7, 9, %p1", 7},
            {"mov.pred %p3, 0; setp.eq.and.s32 %p1|%p2, 1, 2, !%p3; selp.b32 %r2, 7, 9, %p2", 7},
            {"set.ne.u32.f32 %r2, 0f7FC00000, 1.0", 0},
            {"set.neu.u32.f32 %r2, 0f7FC00000, 1.0", 0xffffffff},
            {"setp.ne.f64 %p1, 0d7FF8000000000000, 1.0; selp.b32 %r2, 7, 9, %p1", 9},
            {"set.lt.f32.s32 %r2, 1, 2", 0x3f800000},
            {"set.gt.f16x2.f16x2 %r2, 0x40003c00, 0x3c004000", 0x3c000000},
            {"slct.u32.s32 %r2, 7, 9, -1", 9},
            {"testp.subnormal.f32 %p1, 0f00000001; selp.b32 %r2, 7, 9, %p1", 7},
            {"mov.u32 %r2, 1; mov.pred %p1, 0; @%p1 mov.u32 %r2, 2; @!%p1 add.u32 %r2, %r2, 10", 11},
        });
}

// 0f33800000 is 2^-24, half a unit in the last place of 1.
constexpr std::initializer_list<Example> kSinglePrecision = {
    {"add.f32 %r2, 1.0, 0f33800000", 0x3f800000},
    {"add.rp.f32 %r2, 1.0, 0f33800000", 0x3f800001},
    {"sub.rz.f32 %r2, 1.0, 0f30000000", 0x3f7fffff},
    {"sub.rm.f32 %r2, 1.0, 1.0", 0x80000000},
    {"fma.rn.f32 %r2, 0f3F800001, 0f3F7FFFFE, -1.0", 0xa8800000},
    {"mul.f32 %r2, 0f00800000, 0.5", 0x00400000},
    {"mul.ftz.f32 %r2, 0f00800000, 0.5", 0},
    {"add.sat.f32 %r2, 0.75, 0.5", 0x3f800000},
    {"div.rn.f32 %r2, 1.0, 3.0", 0x3eaaaaab},
    {"div.rz.f32 %r2, 1.0, 3.0", 0x3eaaaaaa},
    {"div.rn.f32 %r2, 0.0, 0.0", 0x7fffffff},
    {"sqrt.rn.f32 %r2, 2.0", 0x3fb504f3},
    {"rsqrt.approx.f32 %r2, 4.0", 0x3f000000},
    {"ex2.approx.f32 %r2, 3.0", 0x41000000},
    {"lg2.approx.f32 %r2, 0.25", 0xc0000000},
    {"min.f32 %r2, 0f7FC00000, 2.0", 0x40000000},
    {"min.NaN.f32 %r2, 0f7FC00000, 2.0", 0x7fffffff},
    {"min.f32 %r2, 0.0, -0.0", 0x80000000},
    {"copysign.f32 %r2, -1.0, 2.0", 0xc0000000},
    {"cvt.rni.f32.f32 %r2, 2.5", 0x40000000},
    {"cvt.rmi.s32.f32 %r2, -2.5", 0xfffffffd},
    {"cvt.rzi.s32.f32 %r2, 3e9", 0x7fffffff},
    {"cvt.rzi.u32.f32 %r2, -1.5", 0},
    {"cvt.rzi.s32.f32 %r2, 0f7FC00000", 0},
    {"cvt.rn.f32.s32 %r2, 16777217", 0x4b800000},
    {"cvt.rp.f32.u32 %r2, 16777217", 0x4b800001},
    {"cvt.rz.f32.u64 %r2, -1", 0x5f7fffff},
    {"cvt.rz.f32.f64 %r2, 1e300", 0x7f7fffff},
    {"cvt.rna.tf32.f32 %r2, 0f3F801000", 0x3f802000},
    {"cvt.f32.f16 %r2, 0x0001", 0x33800000},
    {"cvt.f32.f16 %r2, 0xfc00", 0xff800000},
    {"cvt.rn.f16x2.f32 %r2, 1.0, -2.0", 0x3c00c000},
    {"fma.rn.f16x2 %r2, 0x40004200, 0x42004200, 0x3c003c00", 0x47004900},
};

TEST_CASE("single precision") { check("%r2", 32, kSinglePrecision); }

TEST_CASE("the host's rounding mode neither matters nor changes") {
  std::fesetround(FE_UPWARD);
  check("%r2", 32, kSinglePrecision);
  CHECK_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

TEST_CASE("double, half and bfloat16") {
  check("%d2", 64,
        {
            {"fma.rn.f64 %d2, 2.0, 3.0, 1.0", 0x401c000000000000},
            {"add.rp.f64 %d2, 1.0, 1e-300", 0x3ff0000000000001},
            {"rcp.rn.f64 %d2, 4.0", 0x3fd0000000000000},
            {"cvt.rzi.s64.f64 %d2, -1e30", 0x8000000000000000},
            {"cvt.rni.u64.f64 %d2, 1e19", 10000000000000000000U},
        });
  check("%h2", 16,
        {
            {"cvt.rn.f16.f32 %h2, 2049.0", 0x6800},
            {"cvt.rn.f16.f32 %h2, 2051.0", 0x6802},
            {"cvt.rn.f16.f32 %h2, 65520.0", 0x7c00},
            {"cvt.rz.f16.f32 %h2, 1e9", 0x7bff},
            {"cvt.rn.f16.f32 %h2, 0f33C00000", 0x0002},
            {"cvt.rm.f16.f64 %h2, -1e-30", 0x8001},
            {"cvt.rn.relu.f16.f32 %h2, -1.0", 0},
            {"cvt.rn.bf16.f32 %h2, 0f3F818000", 0x3f82},
            {"add.f16 %h2, 0x3c00, 0x4000", 0x4200},
            {"fma.rn.bf16 %h2, 0x4000, 0x4040, 0x3f80", 0x40e0},
            // 3 * 683 is 2049, a tie, which the smallest subnormal must break.
            {"fma.rn.f16 %h2, 0x4200, 0x6156, 0x0001", 0x6801},
        });
}

TEST_CASE("atomics give the old value and leave the new") {
  const auto after = [](const std::string& operation, uint32_t old) {
    Rig rig;
    rig.write({old});
    rig.run("atom.global." + operation + "; st.global.u32 [%data+4], %r2;", 1);
    CHECK_EQ(rig.read(1, 1)[0], old);
    return rig.read(1)[0];
  };
  CHECK_EQ(after("inc.u32 %r2, [%data], 5", 5), 0);
  CHECK_EQ(after("dec.u32 %r2, [%data], 5", 0), 5);
  CHECK_EQ(after("min.s32 %r2, [%data], -1", 3), 0xffffffff);
  CHECK_EQ(after("cas.b32 %r2, [%data], 3, 9", 3), 9);
  CHECK_EQ(after("cas.b32 %r2, [%data], 4, 9", 3), 3);
  CHECK_EQ(after("add.f32 %r2, [%data], 1.0", 0x40000000), 0x40400000);
  CHECK_EQ(after("add.noftz.f16x2 %r2, [%data], 0x3c004000", 0x3c003c00), 0x40004200);
}

TEST_CASE("exchanges within a warp") {
  const auto gives = [](const std::string& code) {
    Rig rig;
    rig.run(code + "; st.global.u32 [%mine], %r2;");
    return rig.read(32);
  };
  CHECK_EQ(gives("shfl.sync.down.b32 %r2, %t, 3, 0x181f, -1"),
           words_from(32, [](uint32_t t) { return t % 8 < 5 ? t + 3 : t; }));
  CHECK_EQ(gives("shfl.sync.up.b32 %r3|%p1, %t, 2, 0, -1; selp.b32 %r2, %r3, 99, %p1"),
           words_from(32, [](uint32_t t) { return t < 2 ? 99 : t - 2; }));
  CHECK_EQ(gives("shfl.sync.idx.b32 %r2, %t, 17, 0x101f, -1"),
           words_from(32, [](uint32_t t) { return t / 16 * 16 + 1; }));
  CHECK_EQ(gives("setp.lt.u32 %p1, %t, 5; vote.sync.ballot.b32 %r2, !%p1, -1"), Words(32, ~0x1fU));
  CHECK_EQ(gives("and.b32 %r3, %t, 1; match.any.sync.b32 %r2, %r3, -1"),
           words_from(32, [](uint32_t t) { return 0x55555555U << t % 2; }));
  CHECK_EQ(gives("and.b32 %r3, %t, 16; shl.b32 %r3, 0xffff, %r3; redux.sync.add.u32 %r2, %t, %r3"),
           words_from(32, [](uint32_t t) { return t < 16 ? 120 : 376; }));
  CHECK_EQ(gives("mov.u32 %r2, %lanemask_gt"), words_from(32, [](uint32_t t) { return UINT64_MAX << (t + 1); }));
}

TEST_CASE("the math library") {
  const auto value = [](const std::string& name, double x) {
    Rig rig;
    const auto bits = std::bit_cast<uint64_t>(x);
    rig.run("{ .param .b64 x; .param .b64 y; st.param.b64 [x], " + std::to_string(bits) + "; call (y), " + name +
                ", (x); ld.param.b64 %d2, [y]; } st.b64 [%data], %d2;",
            1, 1, ".extern .func (.param .b64 y) " + name + "(.param .b64 x);");
    const Words words = rig.read(2);
    return std::bit_cast<double>(words[0] | uint64_t{words[1]} << 32);
  };
  CHECK_EQ(value("__nv_cbrt", 8), 2);
  CHECK_EQ(value("__nv_sinpi", 1e9), 0);
  CHECK_EQ(value("__nv_cospi", 3), -1);
  CHECK_EQ(value("__nv_erf", HUGE_VAL), 1);
  CHECK_EQ(value("__nv_normcdfinv", 0.975), doctest::Approx(1.959963984540054).epsilon(1e-14));
  CHECK_EQ(std::erf(value("__nv_erfinv", -0.3)), doctest::Approx(-0.3).epsilon(1e-15));

  Rig rig;
  rig.run(
      "{ .param .b32 x; .param .b64 e; .param .b32 y; st.param.f32 [x], 24.0; st.param.b64 [e], %data; "
      "call (y), __nv_frexpf, (x, e); ld.param.b32 %r2, [y]; } st.b32 [%data+4], %r2;",
      1, 1, ".extern .func (.param .b32 y) __nv_frexpf(.param .b32 x, .param .b64 e);");
  CHECK_EQ(rig.read(2), Words{5, std::bit_cast<uint32_t>(0.75F)});
}

TEST_CASE("printf") {
  std::string format;
  for (const char letter : std::string("%d|%5.2f|%s|%#llx|%%|%n\n")) format += std::to_string(letter) + ",";
  const LaunchResult result = Rig().run(
      ".local .align 8 .b8 values[32]; st.local.u32 [values], %t; st.local.f64 [values+8], 1.5; cvta.global.u64 %d1, "
      "word;"
      "st.local.v2.u64 [values+16], {%d1, 255}; cvta.local.u64 %d2, values; cvta.global.u64 %d3, format;"
      "{ .param .b64 a; .param .b64 b; st.param.b64 [a], %d3; st.param.b64 [b], %d2; call vprintf, (a, b); }",
      2, 1,
      ".extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b); .global .b8 word[3] = {104, 105};"
      ".global .b8 format[] = {" +
          format + "0};");
  CHECK_EQ(result.printed, "0| 1.50|hi|0xff|%|%n\n1| 1.50|hi|0xff|%|%n\n");
  CHECK(result.touched_host);
}

}  // namespace
}  // namespace acu::sim::test
