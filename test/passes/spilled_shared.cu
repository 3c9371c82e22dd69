// A kernel that spills its shared memory on NVIDIA keeps the tensor cores.
// RUN: %cocl -arch=sm_80 --emit=opencl --profile=nvidia %S/../programs/ptx/spilled_shared.cu -I %S/../programs \
// RUN:   | FileCheck %s --check-prefix=LOCAL
// RUN: %cocl -arch=sm_80 --emit=opencl --profile=nvidia-spill %S/../programs/ptx/spilled_shared.cu -I %S/../programs \
// RUN:   | FileCheck %s --check-prefix=SPILLED --implicit-check-not=.shared --implicit-check-not=ldmatrix

// LOCAL-LABEL: k_squareMatrices
// LOCAL: cp.async.cg.shared.global
// LOCAL: wmma.load.a.{{.*}}.shared.f16
// LOCAL: ldmatrix
// LOCAL-LABEL: k_swapNeighbours

// SPILLED-LABEL: k_squareMatrices
// SPILLED: wmma.load.a.{{.*}}.global.f16
// SPILLED: wmma.mma
// SPILLED: wmma.store.d.{{.*}}.global.f32
// SPILLED: atom.global.add.f32
// SPILLED: ld.acquire.cta.global.u32
// SPILLED-LABEL: void k_swapNeighbours
// SPILLED-SAME: global ulong16*
// SPILLED: shfl.sync
