// 128 work-items compute 64 x 64 results, from tiles of 32 along k. `a` is row-major and `b` column-major.
#ifdef MATRIX_WIDTH

// Intel's matrix extension multiplies 8 x 16 by 16 x MATRIX_WIDTH. A lane holds a column of the right operand and of
// the result, and its share of each row of the left operand.
#if MATRIX_WIDTH == 8
typedef int Share;
typedef int8 Left;
#define ROW_TILES 2
#define COLUMN_TILES 2
#else
typedef short Share;
typedef short8 Left;
#define ROW_TILES 4
#define COLUMN_TILES 1
#endif
#define PITCH 5  // in units of 8 halves

__attribute__((intel_reqd_sub_group_size(MATRIX_WIDTH))) __attribute__((reqd_work_group_size(128, 1, 1)))
kernel void wmmaGemm(global const int4* a, global const int4* b, global float* c, int n) {
  local int4 tileA[64][PITCH], tileB[64][PITCH];
  const int lane = get_sub_group_local_id(), row = get_group_id(1) * 64, column = get_group_id(0) * 64;
  const int ownRow = get_sub_group_id() / 4 * ROW_TILES * 8, ownColumn = get_sub_group_id() % 4 * 16 + lane;
  float8 sums[ROW_TILES][COLUMN_TILES] = {};
  for (int start = 0; start < n / 8; start += 4) {
    for (int chunk = get_local_id(0); chunk < 256; chunk += 128) {
      tileA[chunk / 4][chunk % 4] = a[(row + chunk / 4) * (n / 8) + start + chunk % 4];
      tileB[chunk / 4][chunk % 4] = b[(column + chunk / 4) * (n / 8) + start + chunk % 4];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < 4; k += 2) {
      int8 right[COLUMN_TILES];
#pragma unroll
      for (int j = 0; j < COLUMN_TILES; ++j)
        right[j] = (int8)(tileB[ownColumn + j * MATRIX_WIDTH][k], tileB[ownColumn + j * MATRIX_WIDTH][k + 1]);
#pragma unroll
      for (int i = 0; i < ROW_TILES; ++i) {
        Left left;
#pragma unroll
        for (int line = 0; line < 8; ++line) left[line] = ((local const Share*)&tileA[ownRow + i * 8 + line][k])[lane];
#pragma unroll
        for (int j = 0; j < COLUMN_TILES; ++j)
          sums[i][j] = intel_sub_group_f16_f16_matrix_mad_k16(left, right[j], sums[i][j]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#pragma unroll
  for (int line = 0; line < ROW_TILES * 8; ++line) {
#pragma unroll
    for (int j = 0; j < COLUMN_TILES; ++j)
      c[(row + ownRow + line) * n + column + ownColumn + j * MATRIX_WIDTH] = sums[line / 8][j][line % 8];
  }
}

#else

// Without matrix units, the tiles are widened and transposed, and each work-item keeps 8 x 4 sums in registers. Mesa over
// Vulkan unrolls no loop, and would keep arrays in memory.
#define EIGHT_TIMES(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

__attribute__((reqd_work_group_size(128, 1, 1)))
kernel void wmmaGemm(global const half* a, global const half* b, global float4* c, int n) {
  local float4 tileA[32][16], tileB[32][16];
  const int t = get_local_id(0), row = get_group_id(1) * 64, column = get_group_id(0) * 64;
  const int ownRows = t / 16 * 2, ownColumns = t % 16;
#define DECLARE(i) float4 sums##i = 0;
  EIGHT_TIMES(DECLARE)
  for (int start = 0; start < n; start += 32) {
    for (int chunk = t; chunk < 256; chunk += 128) {
      const int line = chunk % 64, k = chunk / 64 * 8;
      const float8 left = vloada_half8(0, a + (row + line) * n + start + k);
      const float8 right = vloada_half8(0, b + (column + line) * n + start + k);
#define STAGE(i) ((local float*)tileA[k + i])[line] = left.s##i, ((local float*)tileB[k + i])[line] = right.s##i;
      EIGHT_TIMES(STAGE)
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 8
    for (int k = 0; k < 32; ++k) {
      const float8 left = (float8)(tileA[k][ownRows], tileA[k][ownRows + 1]);
      const float4 right = tileB[k][ownColumns];
#define MULTIPLY(i) sums##i += left.s##i * right;
      EIGHT_TIMES(MULTIPLY)
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#define STORE(i) c[((row + ownRows * 4 + i) * n + column) / 4 + ownColumns] = sums##i;
  EIGHT_TIMES(STORE)
}

#endif
