# Where NVIDIA's headers are in a system folder, cocl searches lib/cocl/absent after its own headers and before that
# folder. So a header that cocl lacks stops the build, and is not taken from NVIDIA. The list may name those it has.
set(foreign_headers
    common_functions cooperative_groups cuComplex cublas cublasLt cublasXt cublas_api cublas_v2 cudaEGL cudaGL
    cudaProfiler cudaTypedefs cudaVDPAU cuda_awbarrier cuda_awbarrier_primitives cuda_bf16 cuda_egl_interop cuda_fp16
    cuda_fp4 cuda_fp6 cuda_fp8 cuda_gl_interop cuda_occupancy cuda_pipeline cuda_pipeline_primitives cuda_stdint
    cuda_surface_types cuda_texture_types cuda_vdpau_interop cudalibxt cudnn cufft cufftXt cufftw cufile cupti curand
    curand_kernel curand_mtgp32_host curand_mtgp32dc_p_11213 curand_normal curand_philox4x32_x curand_uniform cusolverDn
    cusolverMg cusolverRf cusolverSp cusolver_common cusparse cusparse_v2 cutensor device_atomic_functions
    device_double_functions device_functions device_types host_config math_constants math_functions mma nccl npp nppi npps
    nvJitLink nvblas nvjpeg nvrtc nvvm sm_20_atomic_functions sm_20_intrinsics sm_30_intrinsics sm_32_atomic_functions
    sm_32_intrinsics sm_35_atomic_functions sm_35_intrinsics sm_60_atomic_functions sm_61_intrinsics surface_functions
    surface_indirect_functions texture_fetch_functions texture_indirect_functions
    cudnn_adv cudnn_adv_infer cudnn_adv_train cudnn_backend cudnn_cnn cudnn_graph cudnn_ops
    cooperative_groups/memcpy_async cooperative_groups/reduce cooperative_groups/scan
    crt/common_functions crt/device_functions crt/host_config crt/host_defines crt/math_functions crt/mma)

foreach(header IN LISTS foreign_headers)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lib/cocl/absent/${header}.h
       CONTENT "#error \"cocl does not provide ${header}.h, and cannot use NVIDIA's\"\n")
endforeach()
