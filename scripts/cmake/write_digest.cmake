# cmake -DMACRO=… -DSEED=… -DLIST=… -DOUTPUT=… -P write_digest.cmake writes the header of lupatch_digest.
file(READ ${LIST} files)
set(digest ${SEED})
foreach(file IN LISTS files)
    file(MD5 ${file} one)
    string(MD5 digest ${digest}${one})
endforeach()
file(WRITE ${OUTPUT} "#define ${MACRO} \"${digest}\"\n")
