# Fills lib/cocl/coriander with what programs get that are built through Coriander's entry points.
set(folder ${PROJECT_BINARY_DIR}/lib/cocl/coriander)
foreach(header environment.h start.h)
  configure_file(${header} ${folder}/${header} COPYONLY)
endforeach()

add_custom_command(OUTPUT ${folder}/start.o
                   COMMAND ${COCL_CLANG} -O2 -fPIC -w -x c++ -c ${CMAKE_CURRENT_SOURCE_DIR}/start.h -o ${folder}/start.o
                   DEPENDS start.h
                   VERBATIM)
add_custom_target(cocl_coriander DEPENDS ${folder}/start.o)
add_dependencies(cocl cocl_coriander)

# Coriander's link line names these, also where another compiler links.
foreach(name clew easycl)
  set(script ${PROJECT_BINARY_DIR}/lib/lib${name}.so)
  file(CONFIGURE OUTPUT ${script} CONTENT "/* A linker script: cocl stands in here. */\nINPUT(cocl/coriander/start.o libcocl.so)\n")
  install(FILES ${script} DESTINATION lib)
endforeach()
