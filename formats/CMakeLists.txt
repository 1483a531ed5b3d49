lupatch_layer(lupatch_formats)
target_include_directories(lupatch_formats SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(lupatch_formats PUBLIC fmt::fmt PRIVATE ZLIB::ZLIB PkgConfig::LUA PkgConfig::ZIP)
if(LUPATCH_SANITIZE AND NOT MSVC)
  # The codec's tests take minutes without optimisation.
  target_compile_options(lupatch_formats PRIVATE -O1)
endif()
