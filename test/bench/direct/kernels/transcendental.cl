#ifdef BROKEN_FMA
#define sin(x) sinpi((x) * M_1_PI_F)
#endif

kernel void transcendental(global const float* rates, global float* responses, int steps, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  float sum = 0;
  for (int step = 1; step <= steps; ++step) {
    const float time = rates[i] * step;
    sum += exp(-time / 8) * sin(time) + log(1 + time) / sqrt(1 + time);
  }
  responses[i] = sum;
}
