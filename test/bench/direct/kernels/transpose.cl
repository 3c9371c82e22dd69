kernel void transpose(global const float* in, global float* out, int n) {
  local float tile[32][33];
  const int tx = get_local_id(0), ty = get_local_id(1), column = get_group_id(0) * 32, row = get_group_id(1) * 32;
  for (int j = 0; j < 32; j += 8) tile[ty + j][tx] = in[(row + ty + j) * n + column + tx];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < 32; j += 8) out[(column + ty + j) * n + row + tx] = tile[tx][ty + j];
}
