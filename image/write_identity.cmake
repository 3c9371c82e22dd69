# cmake -DLIST=FILE -DSALT=TEXT -DOUTPUT=FILE -P write_identity.cmake
# Defines kTranslatorIdentity as a digest of the text and of the files that the list names.
file(READ ${LIST} files)
set(digests ${SALT})
foreach(file IN LISTS files)
  file(SHA256 ${file} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 identity ${digests})
file(WRITE ${OUTPUT} "#include \"image/protocol.h\"\nconst char* const cocl::image::kTranslatorIdentity = \"${identity}\";\n")
