// cuRAND's device interface, which needs no library. See docs/curand.md.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"
#include "curand_discrete.h"
#include "curand_lognormal.h"
#include "curand_mtgp32_kernel.h"
#include "curand_normal.h"
#include "curand_poisson.h"
#include "curand_uniform.h"

#endif
