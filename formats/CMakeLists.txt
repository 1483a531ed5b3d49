lupatch_layer(lupatch_formats)
target_link_libraries(lupatch_formats PUBLIC fmt::fmt PRIVATE ZLIB::ZLIB found::lua found::zip found::xxhash found::mbedcrypto found::utfcpp
                                                      found::dtl)
if((LUPATCH_SANITIZE OR LUPATCH_SANITIZE_THREADS) AND NOT MSVC)
    # The codec's tests take minutes without optimisation.
    target_compile_options(lupatch_formats PRIVATE -O1)
endif()
