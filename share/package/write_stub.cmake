# cmake -DNM=PROGRAM -DLIBRARY=FILE -DSYMBOLS=REGEX -DOUTPUT=FILE -P write_stub.cmake
# Writes C that defines a function that traps for each that the library exports; see add_filter.
execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TWi] ${SYMBOLS}[A-Za-z0-9_]+" functions "${symbols}")
string(JOIN "" source ${functions})
string(REGEX REPLACE " . ([A-Za-z0-9_]+)" "void \\1(void) { __builtin_trap(); }\n" source "${source}")
file(WRITE ${OUTPUT} "${source}")
