include(${PROJECT_SOURCE_DIR}/third_party/clblast.cmake)

cocl_add_library(blas
                 LINK_NAMES cublas cublasLt
                 SOURCES algebra.cpp clblast_product.cpp entry.cpp gemm.cpp handle.cpp legacy.cpp level1.cpp
                         level2.cpp level3.cpp lt_matmul.cpp lt_objects.cpp solvers.cpp transfers.cpp xt.cpp
                         lt_capabilities.cpp unsupported.cpp
                         elementwise.cu epilogue.cu factorizations.cu products.cu reductions.cu rotations.cu
                         small_triangle.cu product/plan.cpp product/product.cpp product/tuner.cpp product/bfloat16.cu
                         product/double.cu product/float.cu product/half.cu product/int8.cu product/tf32.cu
                 LIBRARIES CLBlast::CLBlast)
toolkit_soname(cocl_blas libcublas.so.12 ALSO libcublas.so.13)
toolkit_soname(cocl_blas libcublasLt.so.12 SYMBOLS cublasLt ALSO libcublasLt.so.13)
