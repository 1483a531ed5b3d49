cmake_minimum_required(VERSION 3.22)
project(lupatch VERSION 0.1.0 DESCRIPTION "Change the scoring values of Naughty Bear" LANGUAGES C CXX)

option(LUPATCH_TESTS "Build the tests" OFF)
option(LUPATCH_FUZZ "Build the libFuzzer program with the tests; needs clang" OFF)
option(LUPATCH_STRICT "Treat warnings as errors" OFF)
option(LUPATCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(scripts/cmake/Targets.cmake)
include(scripts/cmake/Dependencies.cmake)
include(scripts/cmake/Embed.cmake)

add_subdirectory(formats)
add_subdirectory(core)
add_subdirectory(samples)
add_subdirectory(cli)

if(LUPATCH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
