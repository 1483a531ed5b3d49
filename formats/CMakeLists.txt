lupatch_layer(lupatch_formats)
target_link_libraries(lupatch_formats PUBLIC fmt::fmt PRIVATE ZLIB::ZLIB found::lua found::zip found::xxhash found::mbedcrypto found::utfcpp
                                                      found::dtl PNG::PNG found::stb)
# stb's code is compiled by itself, and always optimised: pictures would take many times as long without. Fused
# multiplications are off, so that every processor makes the same texture of a picture.
set_source_files_properties(texture/stb_code.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
if(NOT MSVC)
    set_source_files_properties(texture/stb_code.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=off;-Wno-unused-function")
endif()
if((LUPATCH_SANITIZE OR LUPATCH_SANITIZE_THREADS) AND NOT MSVC)
    # The codec's tests take minutes without optimisation.
    target_compile_options(lupatch_formats PRIVATE -O1)
endif()
