kernel void treeReduction(global const float* values, global float* sums, int n, local float* partial) {
  const int t = get_local_id(0), size = get_local_size(0), i = get_group_id(0) * size * 2 + t;
  partial[t] = (i < n ? values[i] : 0) + (i + size < n ? values[i + size] : 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = size / 2; step > 0; step >>= 1) {
    if (t < step) partial[t] += partial[t + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0) sums[get_group_id(0)] = partial[0];
}
