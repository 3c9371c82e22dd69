// NVIDIA's code reads the hardware's registers. Other code claims slots, but only where it reads %smid or %warpid.
// RUN: %cocl --emit=opencl --profile=nvidia %s | FileCheck %s --check-prefix=NVIDIA --implicit-check-not=atomic_
// RUN: %cocl --emit=opencl %s | FileCheck %s --check-prefix=PORTABLE

// NVIDIA-LABEL: k_locate
// NVIDIA: asm volatile("mov.u32 %0, %%smid;"
// NVIDIA: asm volatile("mov.u32 %0, %%warpid;"

// PORTABLE-LABEL: k_locate
// PORTABLE: atomic_cmpxchg
// PORTABLE: barrier
// PORTABLE: atomic_and
extern "C" __global__ void locate(unsigned* out) {
  asm volatile("mov.u32 %0, %%smid;" : "=r"(out[0]));
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(out[1]));
}

// PORTABLE-LABEL: k_count
// PORTABLE-NOT: {{atomic_|barrier}}
extern "C" __global__ void count(unsigned* out) { asm volatile("mov.u32 %0, %%nsmid;" : "=r"(out[0])); }
