// The name that programs pass to the functions of curand_mtgp32_host.h.
#ifndef CURAND_MTGP32DC_P_11213_H
#define CURAND_MTGP32DC_P_11213_H

#include "curand_mtgp32.h"

static const int mtgpdc_params_11213_num = CURAND_NUM_MTGP32_PARAMS;
static mtgp32_params_fast_t mtgp32dc_params_fast_11213[CURAND_NUM_MTGP32_PARAMS] __attribute__((unused));

#endif
