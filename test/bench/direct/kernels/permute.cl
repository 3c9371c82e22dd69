kernel void permute(global const float* in, global float* out, int times, int heads, int features, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const int feature = i % features, time = i / features % times;
  const int head = i / (features * times) % heads, batch = i / (features * times * heads);
  out[i] = in[((batch * times + time) * heads + head) * features + feature];
}
