# The toolkit's small tools, which builds call or look for beside nvcc.
foreach(tool bin2c fatbinary nvprune ptxas)
  add_executable(cocl_${tool} ${tool}.cpp tool.cpp)
  target_link_libraries(cocl_${tool} PRIVATE cocl_driver)
  set_target_properties(cocl_${tool} PROPERTIES OUTPUT_NAME ${tool} RUNTIME_OUTPUT_DIRECTORY ${toolkit}/bin)
endforeach()

# refusing_tool(NAME REASON): a tool that cannot work, and says why.
function(refusing_tool name reason)
  configure_file(refusal.sh.in ${toolkit}/bin/${name} @ONLY FILE_PERMISSIONS
                 OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

refusing_tool(cuobjdump "writes no NVIDIA code to list; cocl --emit=opencl prints the device code")
refusing_tool(nvdisasm "writes no NVIDIA code to disassemble; cocl --emit=opencl prints the device code")
refusing_tool(nvlink "links device code with cocl -dlink")
