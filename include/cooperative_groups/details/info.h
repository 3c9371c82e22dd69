// NVIDIA's names for the parts of cooperative groups are links to this file, which has them all.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
