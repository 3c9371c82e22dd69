# make COCL_PREFIX=FOLDER, or just make if cocl is on PATH.
COCL_PREFIX ?= $(shell cocl --print-toolkit-dir)/../../..
include $(COCL_PREFIX)/share/cocl/cocl.Makefile

CXXFLAGS += $(COCL_CFLAGS)

example: main.o saxpy.o
	$(CXX) $^ -o $@ $(COCL_LDLIBS)
