cocl_add_library(solver
                 LINK_NAMES cusolver cusolverMg
                 SOURCES handle.cpp unsupported.cpp
                 LIBRARIES cocl_blas)
toolkit_soname(cocl_solver libcusolver.so.11 ALSO libcusolver.so.12)
toolkit_soname(cocl_solver libcusolverMg.so.11 SYMBOLS cusolverMg ALSO libcusolverMg.so.12)
