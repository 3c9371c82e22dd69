// WMMA on RDNA 3 and 4, and MFMA on CDNA.
#include "translator/library/tensor/unit.h"

namespace cocl::matrix {

DEVICE uint32_t architecture() TARGET_ITEM("architecture");
DEVICE uint32_t readUniformLane(uint32_t value, uint32_t lane) OPENCL_EFFECT(u32, "__builtin_amdgcn_readlane($0, $1)");

#define SUMS_8 "as_float8((uint8)($0, $1, $2, $3, $4, $5, $6, $7))"
#define WMMA_3(name, format, type)                                                               \
  DEVICE EightWords name(EIGHT_PARAMETERS, EIGHT_PARAMETERS, EIGHT_PARAMETERS) OPENCL_EFFECT(    \
      u32x8 + cl_khr_fp16, "as_uint8(__builtin_amdgcn_wmma_f32_16x16x16_" format "_w32(as_" type \
                           "16((uint8)($8, $9, $10, $11, $12, $13, $14, $15)), "                 \
                           "as_" type "16((uint8)($16, $17, $18, $19, $20, $21, $22, $23)), " SUMS_8 "))")
#define WMMA_4(name, format, type)                                                                                   \
  DEVICE EightWords name(EIGHT_PARAMETERS, FOUR_PARAMETERS, FOUR_PARAMETERS)                                         \
      OPENCL_EFFECT(u32x8 + cl_khr_fp16, "as_uint8(__builtin_amdgcn_wmma_f32_16x16x16_" format "_w32_gfx12(as_" type \
                                         "8((uint4)($8, $9, $10, $11)), "                                            \
                                         "as_" type "8((uint4)($12, $13, $14, $15)), " SUMS_8 "))")
#define MFMA(name, format, type)                                                                                    \
  DEVICE FourWords name(FOUR_PARAMETERS, TWO_PARAMETERS, TWO_PARAMETERS)                                            \
      OPENCL_EFFECT(u32x4 + cl_khr_fp16,                                                                            \
                    "as_uint4(__builtin_amdgcn_mfma_f32_16x16x16" format "(as_" type "4((uint2)($4, $5)), as_" type \
                    "4((uint2)($6, $7)), "                                                                          \
                    "as_float4((uint4)($0, $1, $2, $3)), 0, 0, 0))")

WMMA_3(halvesOnRdna3, "f16", "half");
WMMA_3(bfloat16OnRdna3, "bf16", "short");
WMMA_4(halvesOnRdna4, "f16", "half");
WMMA_4(bfloat16OnRdna4, "bf16", "short");
MFMA(halvesOnCdna, "f16", "half");
MFMA(bfloat16OnCdna, "bf16_1k", "short");

#define MULTIPLY(type)                                                                             \
  ACROSS_LANES(multiply_##type)(UnitOperands * own) {                                              \
    if (architecture() < 1100) {                                                                   \
      setWords(own->sums, type##OnCdna(FOUR_OF(own->sums), TWO_OF(own->a), TWO_OF(own->b)));       \
    } else if (architecture() < 1200) {                                                            \
      setWords(own->sums, type##OnRdna3(EIGHT_OF(own->sums), EIGHT_OF(own->a), EIGHT_OF(own->b))); \
    } else {                                                                                       \
      setWords(own->sums, type##OnRdna4(EIGHT_OF(own->sums), FOUR_OF(own->a), FOUR_OF(own->b)));   \
    }                                                                                              \
  }
MULTIPLY(halves)
MULTIPLY(bfloat16)

// MFMA's operands span both warps of a wave. In the second function all lanes read the same one.
ACROSS_LANES(read_wave)(LaneRead* own) { own->value = __cocl_sub_group_read(own->value, own->lane); }
ACROSS_LANES(read_warp)(LaneRead* own) { own->value = readUniformLane(own->value, own->lane); }

}  // namespace cocl::matrix
