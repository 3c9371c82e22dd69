cocl_add_library(sparse
                 LINK_NAMES cusparse
                 SOURCES handle.cpp unsupported.cpp descriptors.cpp
                 LIBRARIES cocl_blas)
toolkit_soname(cocl_sparse libcusparse.so.12)
