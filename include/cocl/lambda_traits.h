// nvcc's traits of extended lambdas: those that host code defines with __device__, alone or with __host__.
#pragma once

namespace __cocl {

// C++ cannot see a lambda's execution space. With --extended-lambda, a plug-in of clang's sets these for each T.
template <class T>
struct LambdaTraits {
  enum : bool { isDevice = false, isHostDevice = false, hasPreservedReturnType = false };
};

}  // namespace __cocl

#define __nv_is_extended_device_lambda_closure_type(...) \
  static_cast<bool>(::__cocl::LambdaTraits<__VA_ARGS__>::isDevice)
#define __nv_is_extended_host_device_lambda_closure_type(...) \
  static_cast<bool>(::__cocl::LambdaTraits<__VA_ARGS__>::isHostDevice)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
  static_cast<bool>(::__cocl::LambdaTraits<__VA_ARGS__>::hasPreservedReturnType)
