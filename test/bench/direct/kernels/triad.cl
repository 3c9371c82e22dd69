kernel void triad(global float* a, global const float* b, global const float* c, float scale, int n) {
  const int i = get_global_id(0);
  if (i < n) a[i] = b[i] + scale * c[i];
}
