cmake_minimum_required(VERSION 3.22)
project(lupatch VERSION 0.1.0 DESCRIPTION "Change the scoring values of Naughty Bear" LANGUAGES C CXX)

option(LUPATCH_TESTS "Build the tests" OFF)
option(LUPATCH_STRICT "Treat warnings as errors" OFF)
option(LUPATCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(scripts/cmake/Targets.cmake)
include(scripts/cmake/Dependencies.cmake)

add_subdirectory(formats)

if(LUPATCH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
