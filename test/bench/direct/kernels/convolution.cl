kernel void convolution(global const float* image, global float* blurred, int width, int height, int radius,
                        constant float* weights) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int row = clamp(y + dy, 0, height - 1), column = clamp(x + dx, 0, width - 1);
      sum += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * width + column];
    }
  }
  blurred[y * width + x] = sum;
}
