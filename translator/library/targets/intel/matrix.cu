// cl_intel_subgroup_matrix_multiply_accumulate, in sub-groups of 8 or 16.
#include "translator/library/tensor/unit.h"

namespace cocl::matrix {

DEVICE uint32_t matrixWidth() TARGET_ITEM("matrix-width");

#define MATRIX_MAD(format, a, b)                                                            \
  "as_uint8(intel_sub_group_" format "_" format "_matrix_mad_k16(" a ", as_int8((uint8)(" b \
  ")), as_float8((uint8)($0, $1, $2, $3, $4, $5, $6, $7))))"
#define OF_WIDTH_8(name, format)                                                                          \
  DEVICE EightWords name(EIGHT_PARAMETERS, EIGHT_PARAMETERS, EIGHT_PARAMETERS)                            \
      OPENCL_EFFECT(u32x8, MATRIX_MAD(format, "as_int8((uint8)($16, $17, $18, $19, $20, $21, $22, $23))", \
                                      "$8, $9, $10, $11, $12, $13, $14, $15"))
#define OF_WIDTH_16(name, format)                                                                 \
  DEVICE EightWords name(EIGHT_PARAMETERS, EIGHT_PARAMETERS, EIGHT_PARAMETERS)                    \
      OPENCL_EFFECT(u32x8, MATRIX_MAD(format,                                                     \
                                      "(short8)((short)$16, (short)$17, (short)$18, (short)$19, " \
                                      "(short)$20, (short)$21, (short)$22, (short)$23)",          \
                                      "$8, $9, $10, $11, $12, $13, $14, $15"))

OF_WIDTH_8(halvesOfWidth8, "f16");
OF_WIDTH_8(bfloat16OfWidth8, "bf16");
OF_WIDTH_16(halvesOfWidth16, "f16");
OF_WIDTH_16(bfloat16OfWidth16, "bf16");

namespace {

// Each operand of the instruction is the words of the work-item's two lanes, one lane after the other.
template <class Multiply>
INLINE void multiplyInItem(UnitOperands* lanes, Multiply multiply) {
  constexpr uint32_t kWordsOfLane = kUnitWords / 2;
  UnitOperands all{};
#pragma unroll
  for (uint32_t word = 0; word < kUnitWords; ++word) {
    all.sums[word] = lanes[word / kWordsOfLane].sums[word % kWordsOfLane];
    all.a[word] = lanes[word / kWordsOfLane].a[word % kWordsOfLane];
    all.b[word] = lanes[word / kWordsOfLane].b[word % kWordsOfLane];
  }
  setWords(all.sums, multiply(EIGHT_OF(all.sums), EIGHT_OF(all.b), EIGHT_OF(all.a)));
#pragma unroll
  for (uint32_t word = 0; word < kUnitWords; ++word)
    lanes[word / kWordsOfLane].sums[word % kWordsOfLane] = all.sums[word];
}

}  // namespace

#define MULTIPLY(type)                                                                                      \
  ACROSS_LANES(multiply_##type)(UnitOperands * lanes) {                                                     \
    if (matrixWidth() == 8) {                                                                               \
      setWords(lanes->sums, type##OfWidth8(EIGHT_OF(lanes->sums), EIGHT_OF(lanes->b), EIGHT_OF(lanes->a))); \
    } else {                                                                                                \
      multiplyInItem(lanes, type##OfWidth16);                                                               \
    }                                                                                                       \
  }
MULTIPLY(halves)
MULTIPLY(bfloat16)

}  // namespace cocl::matrix
