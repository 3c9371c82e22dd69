/* Coriander's programs call the driver API without cuInit and without a context. This lets them. */
#pragma once

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) void __cocl_initialize_implicitly(void);

/* Before the program's own constructors. */
static __attribute__((constructor(101))) void __cocl_start_like_coriander(void) { __cocl_initialize_implicitly(); }
