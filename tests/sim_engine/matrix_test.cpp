#include <bit>

#include "rig.hpp"

namespace acu::sim::test {
namespace {

constexpr uint32_t kHalves[] = {0, 0x3c00, 0x4000, 0x4200, 0x4400};  // 0 to 4.

uint32_t a_at(uint32_t row, uint32_t k) { return (row * row + 3 * k + row / 8) % 5; }
uint32_t b_at(uint32_t k, uint32_t column) { return (k * column + k / 3 + 2 * column) % 5; }

uint32_t product_at(uint32_t row, uint32_t column) {
  float total = 0;
  for (uint32_t k = 0; k < 16; ++k) total += a_at(row, k) * b_at(k, column);
  return std::bit_cast<uint32_t>(total);
}

// A 16 by 16 matrix as memory holds it.
Words packed(uint32_t (*at)(uint32_t, uint32_t), bool by_columns, uint32_t per_word = 2) {
  return words_from(256 / per_word, [&](uint32_t word) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < per_word; ++i) {
      const uint32_t index = word * per_word + i;
      const uint32_t value = by_columns ? at(index % 16, index / 16) : at(index / 16, index % 16);
      bits |= (per_word == 2 ? kHalves[value] : value) << (32 / per_word * i);
    }
    return bits;
  });
}

std::string registers(int first, int count) {
  std::string list = " {%r" + std::to_string(first);
  for (int i = 1; i < count; ++i) list += ", %r" + std::to_string(first + i);
  return list + "}";
}

TEST_CASE("wmma multiplies in every layout") {
  for (int layouts = 0; layouts < 16; ++layouts) {
    CAPTURE(layouts);
    const auto by_columns = [&](int matrix) { return (layouts >> matrix & 1) != 0; };
    const auto layout = [&](int matrix) { return std::string(by_columns(matrix) ? ".col" : ".row"); };
    const bool bytes = layouts >= 8;
    const std::string input = bytes ? ".m16n16k16.s8" : ".m16n16k16.f16";
    const std::string a = registers(8, bytes ? 2 : 8);
    const std::string b = registers(16, bytes ? 2 : 8);
    const std::string c = registers(24, 8);
    Rig rig;
    rig.write(packed(a_at, by_columns(0), bytes ? 4 : 2));
    rig.write(packed(b_at, by_columns(1), bytes ? 4 : 2), 128);
    const LaunchResult result =
        rig.run("wmma.load.a.sync.aligned" + layout(0) + input + a + ", [%data], 16;" + "wmma.load.b.sync.aligned" +
                layout(1) + input + b + ", [%data+512];" + "wmma.load.c.sync.aligned.row.m16n16k16.f32" + c +
                ", [%data+1024], 16;" + "wmma.mma.sync.aligned" + layout(0) + layout(1) +
                (bytes ? ".m16n16k16.s32.s8.s8.s32" : ".m16n16k16.f32.f32") + c + "," + a + "," + b + "," + c + ";" +
                "wmma.store.d.sync.aligned" + layout(2) + ".m16n16k16.f32 [%data+1024]," + c + ", 16;");
    CHECK_EQ(rig.read(256, 256), words_from(256, [&](uint32_t i) {
               const uint32_t bits = by_columns(2) ? product_at(i % 16, i / 16) : product_at(i / 16, i % 16);
               return bytes ? static_cast<uint32_t>(std::bit_cast<float>(bits)) : bits;
             }));
    CHECK_EQ(sum(result, bytes ? Counter::kTensorOpsInt8 : Counter::kTensorOpsFp16), 2 * 16 * 16 * 16);
    // As measured on an H200: four requests of eight sectors for each fragment.
    if (layouts == 0) CHECK_EQ(sum(result, Counter::kGlobalLoadSectors), 3 * 4 * 8);
  }
}

TEST_CASE("cp.async, ldmatrix and mma use the layouts that PTX defines") {
  Rig rig;
  rig.write(packed(a_at, false));
  rig.write(packed(b_at, false), 128);
  rig.run(R"(
      .shared .align 16 .b8 s[1024];
      mad.lo.u32 %r2, %t, 16, s; mad.wide.u32 %d1, %t, 16, %data;
      cp.async.ca.shared.global [%r2], [%d1], 16; cp.async.cg.shared.global [%r2+512], [%d1+512], 16, 16; cp.async.wait_all;
      and.b32 %r3, %t, 15; and.b32 %r4, %t, 16; mad.lo.u32 %r3, %r3, 32, %r4;
      ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%r8, %r9, %r10, %r11}, [%r3];
      ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%r12, %r13}, [%r3+512];
      mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%r16, %r17, %r18, %r19}, {%r8, %r9, %r10, %r11}, {%r12, %r13},
          {0.0, 0.0, 0.0, 0.0};
      st.v4.b32 [%d1+1024], {%r16, %r17, %r18, %r19};)");
  CHECK_EQ(rig.read(128, 256), words_from(128, [](uint32_t i) {
             const uint32_t lane = i / 4;
             return product_at(lane / 4 + i % 4 / 2 * 8, lane % 4 * 2 + i % 2);
           }));
}

}  // namespace
}  // namespace acu::sim::test
