include(${PROJECT_SOURCE_DIR}/third_party/boost.cmake)
cocl_add_library(rand LINK_NAMES curand
                 SOURCES api.cpp backend.cpp directions.cpp poisson_table.cpp pseudorandom.cu quasirandom.cu
                         mt19937.cpp twisters.cu unsupported.cpp
                 LIBRARIES Boost::sobol_table)
toolkit_soname(cocl_rand libcurand.so.10)
