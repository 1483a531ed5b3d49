file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lupatch-bench ${sources} ../tests/support/mspack_lzx.cpp ../tests/support/child_process.cpp
               ../tests/support/zip_writer.cpp ../tests/support/xbox_writer.cpp)
lupatch_compile(lupatch-bench)
target_include_directories(lupatch-bench PRIVATE ../tests)
target_compile_definitions(lupatch-bench PRIVATE
  LUPATCH_PROGRAM="$<TARGET_FILE:lupatch>" LUPATCH_GUI_PROGRAM="$<TARGET_FILE:lupatch-gui>")
target_link_libraries(lupatch-bench PRIVATE lupatch_gui found::mspack ZLIB::ZLIB)
add_dependencies(lupatch-bench lupatch lupatch-gui)
