#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

kernel void shuffleReduction(global const float* values, global float* sums, int n, local float* partial) {
  const int t = get_local_id(0), size = get_local_size(0), i = get_group_id(0) * size * 2 + t;
  float sum = (i < n ? values[i] : 0) + (i + size < n ? values[i + size] : 0);
#if defined(cl_intel_subgroups) || defined(cl_khr_subgroups) || defined(__opencl_c_subgroups)
  sum = sub_group_reduce_add(sum);
  if (get_sub_group_local_id() == 0) partial[get_sub_group_id()] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_id() != 0) return;
  sum = 0;
  for (uint k = get_sub_group_local_id(); k < get_num_sub_groups(); k += get_max_sub_group_size()) sum += partial[k];
  sum = sub_group_reduce_add(sum);
  if (t == 0) sums[get_group_id(0)] = sum;
#else
  partial[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = size / 2; step > 0; step >>= 1) {
    if (t < step) partial[t] += partial[t + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0) sums[get_group_id(0)] = partial[0];
#endif
}
