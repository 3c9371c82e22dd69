#include "runtime/libraries/dnn/implicit/products.cuh"

template struct cocl::dnn::implicit::Products<cocl::blas::kFloat>;
