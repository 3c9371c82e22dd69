// A lambda that captures by reference is inlined whatever its size, so that its captures stay in registers.
// RUN: %cocl --emit=llvm %s -o - | FileCheck %s --implicit-check-not=alloca --implicit-check-not=define

template <class Step>
__device__ void twice(const Step& step) {
  step();
  step();
}

// CHECK: define {{.*}} @{{.*}}mix
__global__ void mix(const float* in, float* out, int stride) {
  float sum = 0;
  twice([&] {
#pragma unroll
    for (int i = 0; i < 400; ++i) sum = sum * in[i * stride] + out[i];
  });
  out[0] = sum;
}
