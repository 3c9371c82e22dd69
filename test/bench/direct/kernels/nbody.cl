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
