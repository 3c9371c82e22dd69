include(${PROJECT_SOURCE_DIR}/third_party/vkfft.cmake)

cocl_add_library(fft LINK_NAMES cufft
                 SOURCES api.cpp callbacks.cpp linked_callbacks.cpp plain_transform.cu plan.cpp problem.cpp staging.cu
                         transform.cpp unsupported.cpp
                 LIBRARIES cocl_vkfft)
toolkit_library(lib/libcufft_static_nocallback.a libcocl_fft.so)
# VkFFT is 30,000 lines that print text. Optimising them is slow, and gains nothing beside the driver's compiler.
# A precompiled header serves only files that are optimised as it was.
set_source_files_properties(transform.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
toolkit_soname(cocl_fft libcufft.so.11 ALSO libcufft.so.12)

# A file of its own, since many programs link both cuFFT and the real FFTW.
cocl_add_library(fftw LINK_NAMES cufftw SOURCES fftw.cpp fftw_plan.cpp LIBRARIES cocl_fft)
toolkit_soname(cocl_fftw libcufftw.so.11 ALSO libcufftw.so.12)
