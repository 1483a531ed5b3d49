find_package(GTest REQUIRED)

include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp formats/*.cpp core/*.cpp cli/*.cpp fuzz/targets*.cpp)
if(LUPATCH_GUI)
  file(GLOB gui_sources CONFIGURE_DEPENDS gui/*.cpp)
  list(APPEND sources ${gui_sources})
endif()
if(LUPATCH_SANITIZE_THREADS)
  # Every other test uses threads only in the ways that these do, and would take minutes to build and to run.
  set(support "sandbox|child_process|faulty_disk|xbox_writer|zip_writer")
  set(tests "threads|index|extract|launch|window|(code|launch|mods|play|ship)_window")
  list(FILTER sources INCLUDE REGEX "/(${support}|(${tests})_test)\\.cpp$")
endif()
add_executable(lupatch-tests ${sources})
lupatch_compile(lupatch-tests)
target_precompile_headers(lupatch-tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp>)
target_include_directories(lupatch-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lupatch-tests PRIVATE LUPATCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 LUPATCH_PROGRAM="$<TARGET_FILE:lupatch>")
add_dependencies(lupatch-tests lupatch)

add_executable(lupatch-stand-in stand_in/main.cpp)
target_compile_options(lupatch-stand-in PRIVATE ${LUPATCH_WARNINGS})
target_link_options(lupatch-stand-in PRIVATE $<$<BOOL:${MINGW}>:-municode>)
target_compile_definitions(lupatch-tests PRIVATE LUPATCH_STAND_IN="$<TARGET_FILE:lupatch-stand-in>")
add_dependencies(lupatch-tests lupatch-stand-in)

# In a unity batch, GCC takes each test file for a header.
target_compile_options(lupatch-tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(MINGW)
    # Optimising the tests' own code would double the time that they take to build.
    target_compile_options(lupatch-tests PRIVATE -O0)
    set_source_files_properties(cli/windows_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
target_link_libraries(lupatch-tests PRIVATE lupatch_cli lupatch_samples found::lua found::mspack ZLIB::ZLIB
                                            GTest::gmock_main)
if(LUPATCH_GUI)
  target_compile_definitions(lupatch-tests PRIVATE LUPATCH_GUI_PROGRAM="$<TARGET_FILE:lupatch-gui>")
  target_link_libraries(lupatch-tests PRIVATE lupatch_gui)
  add_dependencies(lupatch-tests lupatch-gui)
endif()
gtest_discover_tests(lupatch-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

if(LUPATCH_FUZZ)
  add_executable(lupatch-fuzz fuzz/main.cpp fuzz/targets.cpp fuzz/targets_art.cpp fuzz/targets_xbox.cpp
                              support/pictures.cpp support/xbox_writer.cpp)
  lupatch_compile(lupatch-fuzz)
  target_include_directories(lupatch-fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(lupatch-fuzz PRIVATE lupatch_samples ZLIB::ZLIB)
  target_link_options(lupatch-fuzz PRIVATE -fsanitize=fuzzer)
endif()
