constant sampler_t filtered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void enlarge(read_only image2d_t image, global float* out, int side, float scale) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < side && y < side) out[y * side + x] = read_imagef(image, filtered, ((float2)(x, y) + 0.5f) * scale).x;
}
