#pragma once
#pragma GCC system_header

#ifdef __CUDACC__
#include "../cocl/group_collectives.h"
#endif
