// Some of the benchmark's kernels as an OpenCL programmer writes them, under the same names and with the same arguments.
// A `local` argument comes last, and gets the launch's dynamic shared memory, or a float for each thread.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void count(global int* launches) { ++*launches; }

kernel void triad(global float* a, global const float* b, global const float* c, float scale, int n) {
  const int i = get_global_id(0);
  if (i < n) a[i] = b[i] + scale * c[i];
}

kernel void stencil(global const float* in, global float* out, int n, float centre, float side) {
  const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  if (x >= n || y >= n || z >= n) return;
  const int i = (z * n + y) * n + x;
  if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) {
    out[i] = in[i];
    return;
  }
  out[i] = centre * in[i] + side * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
}

kernel void transpose(global const float* in, global float* out, int n) {
  local float tile[32][33];
  const int tx = get_local_id(0), ty = get_local_id(1), column = get_group_id(0) * 32, row = get_group_id(1) * 32;
  for (int j = 0; j < 32; j += 8) tile[ty + j][tx] = in[(row + ty + j) * n + column + tx];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < 32; j += 8) out[(column + ty + j) * n + row + tx] = tile[tx][ty + j];
}

kernel void sgemm(global const float* a, global const float* b, global float* c, int n) {
  local float tileA[32][32], tileB[32][32];
  const int tx = get_local_id(0), ty = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += 32) {
    tileA[ty][tx] = a[row * n + start + tx];
    tileB[ty][tx] = b[(start + ty) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < 32; ++k) sum += tileA[ty][k] * tileB[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void nbody(global const float4* bodies, global float4* accelerations, int n, local float4* tile) {
  const int t = get_local_id(0), size = get_local_size(0);
  const float4 body = bodies[get_global_id(0)];
  float x = 0, y = 0, z = 0;
  for (int start = 0; start < n; start += size) {
    tile[t] = bodies[start + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; ++j) {
      const float dx = tile[j].x - body.x, dy = tile[j].y - body.y, dz = tile[j].z - body.z;
      const float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
      const float strength = tile[j].w * inverse * inverse * inverse;
      x += dx * strength, y += dy * strength, z += dz * strength;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = (float4)(x, y, z, 0);
}

#define TREE_REDUCTION(name)                                                                  \
  kernel void name(global const float* values, global float* sums, int n, local float* partial) { \
    const int t = get_local_id(0), size = get_local_size(0), i = get_group_id(0) * size * 2 + t;  \
    partial[t] = (i < n ? values[i] : 0) + (i + size < n ? values[i + size] : 0);                 \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                 \
    for (int step = size / 2; step > 0; step >>= 1) {                                             \
      if (t < step) partial[t] += partial[t + step];                                              \
      barrier(CLK_LOCAL_MEM_FENCE);                                                               \
    }                                                                                             \
    if (t == 0) sums[get_group_id(0)] = partial[0];                                               \
  }
TREE_REDUCTION(treeReduction)
TREE_REDUCTION(shuffleReduction)  // OpenCL 1.2 has no shuffles

kernel void histogram(global const float* positions, global const float* weights, global float* bins, int binCount,
                      int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    volatile global int* bin = (global int*)&bins[(int)(positions[i] * binCount)];
    for (int seen = *bin, before; before = seen,
             (seen = atomic_cmpxchg(bin, before, as_int(as_float(before) + weights[i]))) != before;) {
    }
  }
}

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

kernel void optionPrices(global const double* spots, global const double* terms, global double* prices, int scenarios,
                         int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const double spot = 50 + 100 * spots[i], years = 0.25 + terms[i], strike = 100, rate = 0.02;
  double sum = 0;
  for (int s = 0; s < scenarios; ++s) {
    const double volatility = 0.1 + 0.02 * s, spread = volatility * sqrt(years);
    const double d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread, d2 = d1 - spread;
    sum += 0.5 * (spot * erfc(-d1 * M_SQRT1_2) - strike * exp(-rate * years) * erfc(-d2 * M_SQRT1_2));
  }
  prices[i] = sum / scenarios;
}

kernel void naiveGemm(global const float* a, global const float* b, global float* c, int n) {
  const int column = get_global_id(0), row = get_global_id(1);
  if (row >= n || column >= n) return;
  c[row * n + column] = 0;
  for (int k = 0; k < n; ++k) c[row * n + column] += a[row * n + k] * b[k * n + column];
}

kernel void permute(global const float* in, global float* out, int times, int heads, int features, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const int feature = i % features, time = i / features % times;
  const int head = i / (features * times) % heads, batch = i / (features * times * heads);
  out[i] = in[((batch * times + time) * heads + head) * features + feature];
}
