void add(global float* bin, float weight) {
#ifdef __opencl_c_ext_fp32_global_atomic_add
  atomic_fetch_add_explicit((volatile global atomic_float*)bin, weight, memory_order_relaxed, memory_scope_device);
#else
  // Mesa over Vulkan gives an atomic a float operand unless an unsigned operation that it cannot fold comes between.
  const uint zero = (uint)(size_t)bin & 3;
  uint seen = *(volatile global uint*)bin, expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg((volatile global uint*)bin, expected ^ zero, as_uint(as_float(expected) + weight) ^ zero);
  } while (seen != expected);
#endif
}

kernel void histogram(global const float* positions, global const float* weights, global float* bins, int binCount,
                      int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) add(&bins[(int)(positions[i] * binCount)], weights[i]);
}
