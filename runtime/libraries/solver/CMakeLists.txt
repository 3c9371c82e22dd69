include(${PROJECT_SOURCE_DIR}/third_party/lapack.cmake)

cocl_add_library(solver
                 LINK_NAMES cusolver cusolverMg
                 SOURCES call.cpp cholesky.cpp eigen.cpp handle.cpp host_work.cpp indefinite.cpp lu.cpp qr.cpp
                         reductions.cpp residual.cpp settings.cpp sparse.cpp svd.cpp unsupported.cpp
                         cholesky_panel.cu jacobi.cu lu_panel.cu reflector_kernels.cu
                 LIBRARIES cocl_blas cocl_sparse LAPACKE::LAPACKE)
toolkit_soname(cocl_solver libcusolver.so.11 ALSO libcusolver.so.12)
toolkit_soname(cocl_solver libcusolverMg.so.11 SYMBOLS cusolverMg ALSO libcusolverMg.so.12)
