# Include this file to build CUDA sources with cocl. It sets
#   NVCC          the compiler
#   COCL_CFLAGS   what C and C++ files need to include CUDA's headers
#   COCL_LDLIBS   what a link by another compiler needs
# and adds rules that make NAME.o and the program NAME from NAME.cu, using CPPFLAGS, NVCCFLAGS and LDLIBS.
# A change to a header rebuilds what includes it; the lists are kept in COCL_DEPS_DIR.

COCL_PREFIX := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../..)
NVCC = $(COCL_PREFIX)/bin/cocl
COCL_CFLAGS := -isystem $(COCL_PREFIX)/lib/cocl/toolkit/include
COCL_LDLIBS := -L$(COCL_PREFIX)/lib -Wl,-rpath,$(COCL_PREFIX)/lib -lcocl
COCL_DEPS_DIR ?= .cocl-deps

cocl_compile = $(NVCC) $(CPPFLAGS) $(NVCCFLAGS) -MMD -MP -MT $@ -MF $(COCL_DEPS_DIR)/$(subst /,+,$@).d

%.o: %.cu
	$(cocl_compile) -c $< -o $@

%: %.cu
	$(cocl_compile) $< $(filter %.o %.a %.so,$^) -o $@ $(LDLIBS)

# The first rule in those lists must not become the default goal.
cocl_default_goal := $(.DEFAULT_GOAL)
-include $(wildcard $(COCL_DEPS_DIR)/*.d)
.DEFAULT_GOAL := $(cocl_default_goal)
