// An asm statement and the source around it call one sampler.
// RUN: %cocl --emit=llvm %s | FileCheck %s

// CHECK-COUNT-2: call {{.*}}sampleTextureILi4ELb1ELi2E
__global__ void both(cudaTextureObject_t texture, float4* out, float x) {
  float4 own;
  asm("tex.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %5}];"
      : "=f"(own.x), "=f"(own.y), "=f"(own.z), "=f"(own.w)
      : "l"(texture), "f"(x));
  out[0] = own;
  out[1] = tex2D<float4>(texture, x, 0);
}
