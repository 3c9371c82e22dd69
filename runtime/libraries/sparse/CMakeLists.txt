cocl_add_library(sparse
                 LINK_NAMES cusparse
                 SOURCES api/arguments.cpp api/bands.cpp api/conversions.cpp api/descriptors.cpp api/filters.cpp
                         api/handle.cpp api/products.cpp api/sparse_results.cpp api/triangles.cpp api/unsupported.cpp
                         products.cpp schedule.cpp
                         arrays.cu bands.cu entry_products.cu filters.cu formats.cu sparse_results.cu spmm.cu spmv.cu
                         triangles.cu
                 LIBRARIES cocl_blas)
toolkit_soname(cocl_sparse libcusparse.so.12)
