/* The names with which cuBLASLt describes its algorithms. cocl has one algorithm, which has none of these shapes. */
#ifndef COCL_CUBLAS_ALGORITHMS_H
#define COCL_CUBLAS_ALGORITHMS_H

#include <stdint.h>

/* clang-format off */
#define __T(name) CUBLASLT_MATMUL_TILE_##name
typedef enum {
  __T(UNDEFINED), __T(8x8), __T(8x16), __T(16x8), __T(8x32), __T(16x16), __T(32x8), __T(8x64), __T(16x32), __T(32x16),
  __T(64x8), __T(32x32), __T(32x64), __T(64x32), __T(32x128), __T(64x64), __T(128x32), __T(64x128), __T(128x64),
  __T(64x256), __T(128x128), __T(256x64), __T(64x512), __T(128x256), __T(256x128), __T(512x64), __T(64x96), __T(96x64),
  __T(96x128), __T(128x160), __T(160x128), __T(192x128), __T(128x192), __T(128x96), __T(32x256), __T(256x32),
  __T(8x128), __T(8x192), __T(8x256), __T(8x320), __T(8x384), __T(8x448), __T(8x512), __T(8x576), __T(8x640),
  __T(8x704), __T(8x768), __T(16x64), __T(16x128), __T(16x192), __T(16x256), __T(16x320), __T(16x384), __T(16x448),
  __T(16x512), __T(16x576), __T(16x640), __T(16x704), __T(16x768), __T(24x64), __T(24x128), __T(24x192), __T(24x256),
  __T(24x320), __T(24x384), __T(24x448), __T(24x512), __T(24x576), __T(24x640), __T(24x704), __T(24x768), __T(32x192),
  __T(32x320), __T(32x384), __T(32x448), __T(32x512), __T(32x576), __T(32x640), __T(32x704), __T(32x768), __T(40x64),
  __T(40x128), __T(40x192), __T(40x256), __T(40x320), __T(40x384), __T(40x448), __T(40x512), __T(40x576), __T(40x640),
  __T(40x704), __T(40x768), __T(48x64), __T(48x128), __T(48x192), __T(48x256), __T(48x320), __T(48x384), __T(48x448),
  __T(48x512), __T(48x576), __T(48x640), __T(48x704), __T(48x768), __T(56x64), __T(56x128), __T(56x192), __T(56x256),
  __T(56x320), __T(56x384), __T(56x448), __T(56x512), __T(56x576), __T(56x640), __T(56x704), __T(56x768), __T(64x192),
  __T(64x320), __T(64x384), __T(64x448), __T(64x576), __T(64x640), __T(64x704), __T(64x768), __T(72x64), __T(72x128),
  __T(72x192), __T(72x256), __T(72x320), __T(72x384), __T(72x448), __T(72x512), __T(72x576), __T(72x640), __T(80x64),
  __T(80x128), __T(80x192), __T(80x256), __T(80x320), __T(80x384), __T(80x448), __T(80x512), __T(80x576), __T(88x64),
  __T(88x128), __T(88x192), __T(88x256), __T(88x320), __T(88x384), __T(88x448), __T(88x512), __T(96x192), __T(96x256),
  __T(96x320), __T(96x384), __T(96x448), __T(96x512), __T(104x64), __T(104x128), __T(104x192), __T(104x256),
  __T(104x320), __T(104x384), __T(104x448), __T(112x64), __T(112x128), __T(112x192), __T(112x256), __T(112x320),
  __T(112x384), __T(120x64), __T(120x128), __T(120x192), __T(120x256), __T(120x320), __T(120x384), __T(128x320),
  __T(128x384), __T(136x64), __T(136x128), __T(136x192), __T(136x256), __T(136x320), __T(144x64), __T(144x128),
  __T(144x192), __T(144x256), __T(144x320), __T(152x64), __T(152x128), __T(152x192), __T(152x256), __T(152x320),
  __T(160x64), __T(160x192), __T(160x256), __T(168x64), __T(168x128), __T(168x192), __T(168x256), __T(176x64),
  __T(176x128), __T(176x192), __T(176x256), __T(184x64), __T(184x128), __T(184x192), __T(184x256), __T(192x64),
  __T(192x192), __T(192x256), __T(200x64), __T(200x128), __T(200x192), __T(208x64), __T(208x128), __T(208x192),
  __T(216x64), __T(216x128), __T(216x192), __T(224x64), __T(224x128), __T(224x192), __T(232x64), __T(232x128),
  __T(232x192), __T(240x64), __T(240x128), __T(240x192), __T(248x64), __T(248x128), __T(248x192), __T(256x192),
  __T(264x64), __T(264x128), __T(272x64), __T(272x128), __T(280x64), __T(280x128), __T(288x64), __T(288x128),
  __T(296x64), __T(296x128), __T(304x64), __T(304x128), __T(312x64), __T(312x128), __T(320x64), __T(320x128),
  __T(328x64), __T(328x128), __T(336x64), __T(336x128), __T(344x64), __T(344x128), __T(352x64), __T(352x128),
  __T(360x64), __T(360x128), __T(368x64), __T(368x128), __T(376x64), __T(376x128), __T(384x64), __T(384x128),
  __T(392x64), __T(400x64), __T(408x64), __T(416x64), __T(424x64), __T(432x64), __T(440x64), __T(448x64), __T(456x64),
  __T(464x64), __T(472x64), __T(480x64), __T(488x64), __T(496x64), __T(504x64), __T(520x64), __T(528x64), __T(536x64),
  __T(544x64), __T(552x64), __T(560x64), __T(568x64), __T(576x64), __T(584x64), __T(592x64), __T(600x64), __T(608x64),
  __T(616x64), __T(624x64), __T(632x64), __T(640x64), __T(648x64), __T(656x64), __T(664x64), __T(672x64), __T(680x64),
  __T(688x64), __T(696x64), __T(704x64), __T(712x64), __T(720x64), __T(728x64), __T(736x64), __T(744x64), __T(752x64),
  __T(760x64), __T(768x64), __T(64x16), __T(64x24), __T(64x40), __T(64x48), __T(64x56), __T(64x72), __T(64x80),
  __T(64x88), __T(64x104), __T(64x112), __T(64x120), __T(64x136), __T(64x144), __T(64x152), __T(64x160), __T(64x168),
  __T(64x176), __T(64x184), __T(64x200), __T(64x208), __T(64x216), __T(64x224), __T(64x232), __T(64x240), __T(64x248),
  __T(64x264), __T(64x272), __T(64x280), __T(64x288), __T(64x296), __T(64x304), __T(64x312), __T(64x328), __T(64x336),
  __T(64x344), __T(64x352), __T(64x360), __T(64x368), __T(64x376), __T(64x392), __T(64x400), __T(64x408), __T(64x416),
  __T(64x424), __T(64x432), __T(64x440), __T(64x456), __T(64x464), __T(64x472), __T(64x480), __T(64x488), __T(64x496),
  __T(64x504), __T(64x520), __T(64x528), __T(64x536), __T(64x544), __T(64x552), __T(64x560), __T(64x568), __T(64x584),
  __T(64x592), __T(64x600), __T(64x608), __T(64x616), __T(64x624), __T(64x632), __T(64x648), __T(64x656), __T(64x664),
  __T(64x672), __T(64x680), __T(64x688), __T(64x696), __T(64x712), __T(64x720), __T(64x728), __T(64x736), __T(64x744),
  __T(64x752), __T(64x760), __T(128x8), __T(128x16), __T(128x24), __T(128x40), __T(128x48), __T(128x56), __T(128x72),
  __T(128x80), __T(128x88), __T(128x104), __T(128x112), __T(128x120), __T(128x136), __T(128x144), __T(128x152),
  __T(128x168), __T(128x176), __T(128x184), __T(128x200), __T(128x208), __T(128x216), __T(128x224), __T(128x232),
  __T(128x240), __T(128x248), __T(128x264), __T(128x272), __T(128x280), __T(128x288), __T(128x296), __T(128x304),
  __T(128x312), __T(128x328), __T(128x336), __T(128x344), __T(128x352), __T(128x360), __T(128x368), __T(128x376),
  __T(128x392), __T(128x400), __T(128x408), __T(128x416), __T(128x424), __T(128x432), __T(128x440), __T(128x448),
  __T(128x456), __T(128x464), __T(128x472), __T(128x480), __T(128x488), __T(128x496), __T(128x504), __T(128x512),
  __T(192x8), __T(192x16), __T(192x24), __T(192x32), __T(192x40), __T(192x48), __T(192x56), __T(192x72), __T(192x80),
  __T(192x88), __T(192x96), __T(192x104), __T(192x112), __T(192x120), __T(192x136), __T(192x144), __T(192x152),
  __T(192x160), __T(192x168), __T(192x176), __T(192x184), __T(192x200), __T(192x208), __T(192x216), __T(192x224),
  __T(192x232), __T(192x240), __T(192x248), __T(192x264), __T(192x272), __T(192x280), __T(192x288), __T(192x296),
  __T(192x304), __T(192x312), __T(192x320), __T(192x328), __T(192x336), __T(256x8), __T(256x16), __T(256x24),
  __T(256x40), __T(256x48), __T(256x56), __T(256x72), __T(256x80), __T(256x88), __T(256x96), __T(256x104), __T(256x112),
  __T(256x120), __T(256x136), __T(256x144), __T(256x152), __T(256x160), __T(256x168), __T(256x176), __T(256x184),
  __T(256x200), __T(256x208), __T(256x216), __T(256x224), __T(256x232), __T(256x240), __T(256x248), __T(256x256),
  __T(320x8), __T(320x16), __T(320x24), __T(320x32), __T(320x40), __T(320x48), __T(320x56), __T(320x72), __T(320x80),
  __T(320x88), __T(320x96), __T(320x104), __T(320x112), __T(320x120), __T(320x136), __T(320x144), __T(320x152),
  __T(320x160), __T(320x168), __T(320x176), __T(320x184), __T(320x192), __T(320x200), __T(384x8), __T(384x16),
  __T(384x24), __T(384x32), __T(384x40), __T(384x48), __T(384x56), __T(384x72), __T(384x80), __T(384x88), __T(384x96),
  __T(384x104), __T(384x112), __T(384x120), __T(384x136), __T(384x144), __T(384x152), __T(384x160), __T(384x168),
  __T(448x8), __T(448x16), __T(448x24), __T(448x32), __T(448x40), __T(448x48), __T(448x56), __T(448x72), __T(448x80),
  __T(448x88), __T(448x96), __T(448x104), __T(448x112), __T(448x120), __T(448x128), __T(448x136), __T(448x144),
  __T(512x8), __T(512x16), __T(512x24), __T(512x32), __T(512x40), __T(512x48), __T(512x56), __T(512x72), __T(512x80),
  __T(512x88), __T(512x96), __T(512x104), __T(512x112), __T(512x120), __T(512x128), __T(576x8), __T(576x16),
  __T(576x24), __T(576x32), __T(576x40), __T(576x48), __T(576x56), __T(576x72), __T(576x80), __T(576x88), __T(576x96),
  __T(576x104), __T(576x112), __T(640x8), __T(640x16), __T(640x24), __T(640x32), __T(640x40), __T(640x48), __T(640x56),
  __T(640x72), __T(640x80), __T(640x88), __T(640x96), __T(704x8), __T(704x16), __T(704x24), __T(704x32), __T(704x40),
  __T(704x48), __T(704x56), __T(704x72), __T(704x80), __T(704x88), __T(768x8), __T(768x16), __T(768x24), __T(768x32),
  __T(768x40), __T(768x48), __T(768x56), __T(768x72), __T(768x80), __T(256x512), __T(256x1024), __T(512x512),
  __T(512x1024), __T(END)
} cublasLtMatmulTile_t;
#undef __T

#define __S(name) CUBLASLT_MATMUL_STAGES_##name
typedef enum {
  __S(UNDEFINED), __S(16x1), __S(16x2), __S(16x3), __S(16x4), __S(16x5), __S(16x6), __S(32x1), __S(32x2), __S(32x3),
  __S(32x4), __S(32x5), __S(32x6), __S(64x1), __S(64x2), __S(64x3), __S(64x4), __S(64x5), __S(64x6), __S(128x1),
  __S(128x2), __S(128x3), __S(128x4), __S(128x5), __S(128x6), __S(32x10), __S(8x4), __S(16x10), __S(8x5), __S(8x3) = 31,
  __S(8xAUTO), __S(16xAUTO), __S(32xAUTO), __S(64xAUTO), __S(128xAUTO), __S(256xAUTO), __S(END)
} cublasLtMatmulStages_t;
#undef __S

#define __C(name) CUBLASLT_CLUSTER_SHAPE_##name
typedef enum {
  __C(AUTO), __C(1x1x1) = 2, __C(2x1x1), __C(4x1x1), __C(1x2x1), __C(2x2x1), __C(4x2x1), __C(1x4x1), __C(2x4x1),
  __C(4x4x1), __C(8x1x1), __C(1x8x1), __C(8x2x1), __C(2x8x1), __C(16x1x1), __C(1x16x1), __C(3x1x1), __C(5x1x1),
  __C(6x1x1), __C(7x1x1), __C(9x1x1), __C(10x1x1), __C(11x1x1), __C(12x1x1), __C(13x1x1), __C(14x1x1), __C(15x1x1),
  __C(3x2x1), __C(5x2x1), __C(6x2x1), __C(7x2x1), __C(1x3x1), __C(2x3x1), __C(3x3x1), __C(4x3x1), __C(5x3x1),
  __C(3x4x1), __C(1x5x1), __C(2x5x1), __C(3x5x1), __C(1x6x1), __C(2x6x1), __C(1x7x1), __C(2x7x1), __C(1x9x1),
  __C(1x10x1), __C(1x11x1), __C(1x12x1), __C(1x13x1), __C(1x14x1), __C(1x15x1), __C(END)
} cublasLtClusterShape_t;
#undef __C

/* clang-format on */

typedef enum {
  CUBLASLT_MATMUL_INNER_SHAPE_UNDEFINED,
  CUBLASLT_MATMUL_INNER_SHAPE_MMA884,
  CUBLASLT_MATMUL_INNER_SHAPE_MMA1684,
  CUBLASLT_MATMUL_INNER_SHAPE_MMA1688,
  CUBLASLT_MATMUL_INNER_SHAPE_MMA16816,
  CUBLASLT_MATMUL_INNER_SHAPE_END
} cublasLtMatmulInnerShape_t;

typedef enum {
  CUBLASLT_POINTER_MODE_MASK_HOST = 1,
  CUBLASLT_POINTER_MODE_MASK_DEVICE,
  CUBLASLT_POINTER_MODE_MASK_DEVICE_VECTOR = 4,
  CUBLASLT_POINTER_MODE_MASK_ALPHA_DEVICE_VECTOR_BETA_ZERO = 8,
  CUBLASLT_POINTER_MODE_MASK_ALPHA_DEVICE_VECTOR_BETA_HOST = 16
} cublasLtPointerModeMask_t;

typedef enum {
  CUBLASLT_SEARCH_BEST_FIT,
  CUBLASLT_SEARCH_LIMITED_BY_ALGO_ID,
  CUBLASLT_SEARCH_RESERVED_02,
  CUBLASLT_SEARCH_RESERVED_03,
  CUBLASLT_SEARCH_RESERVED_04,
  CUBLASLT_SEARCH_RESERVED_05,
  CUBLASLT_SEARCH_RESERVED_06,
  CUBLASLT_SEARCH_RESERVED_07,
  CUBLASLT_SEARCH_RESERVED_08,
  CUBLASLT_SEARCH_RESERVED_09
} cublasLtMatmulSearch_t;

typedef enum {
  CUBLASLT_ALGO_CAP_SPLITK_SUPPORT,
  CUBLASLT_ALGO_CAP_REDUCTION_SCHEME_MASK,
  CUBLASLT_ALGO_CAP_CTA_SWIZZLING_SUPPORT,
  CUBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT,
  CUBLASLT_ALGO_CAP_OUT_OF_PLACE_RESULT_SUPPORT,
  CUBLASLT_ALGO_CAP_UPLO_SUPPORT,
  CUBLASLT_ALGO_CAP_TILE_IDS,
  CUBLASLT_ALGO_CAP_CUSTOM_OPTION_MAX,
  CUBLASLT_ALGO_CAP_CUSTOM_MEMORY_ORDER = 10,
  CUBLASLT_ALGO_CAP_POINTER_MODE_MASK,
  CUBLASLT_ALGO_CAP_EPILOGUE_MASK,
  CUBLASLT_ALGO_CAP_STAGES_IDS,
  CUBLASLT_ALGO_CAP_LD_NEGATIVE,
  CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS,
  CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_A_BYTES,
  CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_B_BYTES,
  CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_C_BYTES,
  CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_D_BYTES,
  CUBLASLT_ALGO_CAP_ATOMIC_SYNC
} cublasLtMatmulAlgoCapAttributes_t;

typedef uint64_t cublasLtNumericalImplFlags_t;
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_FMA 0x1ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_HMMA 0x2ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_IMMA 0x4ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_DMMA 0x8ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_TENSOR_OP_MASK 0xfeULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_OP_TYPE_MASK 0xffULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_16F 0x100ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32F 0x200ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_64F 0x400ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32I 0x800ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_TYPE_MASK 0xff00ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_16F 0x10000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_16BF 0x20000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_TF32 0x40000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_32F 0x80000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_64F 0x100000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8I 0x200000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8F_E4M3 0x400000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8F_E5M2 0x800000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_OP_INPUT_TYPE_MASK 0xff0000ULL
#define CUBLASLT_NUMERICAL_IMPL_FLAGS_GAUSSIAN 0x100000000ULL

#endif
