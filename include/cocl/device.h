// The device language: all that CUDA code may use without an #include.
#pragma once
#pragma GCC system_header

// The standard headers copy the global overloads that they find into namespace std, so these two come before them.
#include "c_library.h"
#include "math_declarations.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

#include "../device_launch_parameters.h"
#include "../vector_functions.h"
#include "atomics.h"
#include "dynamic_programming.h"
#include "float_intrinsics.h"
#include "integer_intrinsics.h"
#include "lambda_traits.h"
#include "math_overloads.h"
#include "memory_intrinsics.h"
#include "ordered_atomics.h"
#include "warp.h"

// Clang holds even an unevaluated call to its execution space, so decltype(std::declval<T>()) needs this on the device.
namespace std {
template <class T>
__device__ typename add_rvalue_reference<T>::type declval() noexcept;
}
