// The common library's sub-group functions are those of the Khronos extensions.
