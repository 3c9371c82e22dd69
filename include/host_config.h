/* NVIDIA checks the host compiler's version here, and cocl takes any. */
#include "host_defines.h"
