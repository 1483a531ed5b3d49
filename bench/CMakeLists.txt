file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lupatch-bench ${sources} ../tests/support/mspack_lzx.cpp ../tests/support/child_process.cpp
               ../tests/support/zip_writer.cpp ../tests/support/xbox_writer.cpp)
lupatch_compile(lupatch-bench)
target_include_directories(lupatch-bench PRIVATE ../tests)
target_compile_definitions(lupatch-bench PRIVATE
  LUPATCH_PROGRAM="$<TARGET_FILE:lupatch>" LUPATCH_GUI_PROGRAM="$<TARGET_FILE:lupatch-gui>")
# reading.cpp counts the calls of these two functions.
set(read_chunk _ZN7lupatch3lua9readChunkESt4spanIKhLm18446744073709551615EE)
set(decompile _ZN7lupatch10decompiler9decompileERKNS_3lua5ChunkE)
target_compile_definitions(lupatch-bench PRIVATE LUPATCH_READ_CHUNK="${read_chunk}" LUPATCH_DECOMPILE="${decompile}"
                                                 LUPATCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(lupatch-bench PRIVATE "LINKER:--wrap=${read_chunk},--wrap=${decompile}")
target_link_libraries(lupatch-bench PRIVATE lupatch_gui found::mspack ZLIB::ZLIB)
add_dependencies(lupatch-bench lupatch lupatch-gui)
