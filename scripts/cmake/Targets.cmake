# How every target of the project is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Library headers cost more than our own code, so files are compiled in batches. The preset `dev` suits editing.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files at once")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "Files in a batch; 0 for a whole target")

if(LUPATCH_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    # Each test is a process of its own, and relocating the sanitizers' data would be most of a short one's time.
    add_link_options(-fsanitize=address,undefined -no-pie)
endif()

if(LUPATCH_SANITIZE_THREADS)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

if(WIN32)
    enable_language(RC)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
    # The limits on nesting are set for Linux's 8 MiB of stack.
    if(MSVC)
        add_compile_options(/bigobj)
        add_link_options(/STACK:8388608 /MANIFEST:NO)
    else()
        add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
        add_link_options(-static -Wl,--stack,8388608)
    endif()
endif()

if(MSVC)
    set(LUPATCH_WARNINGS /W4 /utf-8 /permissive- $<$<BOOL:${LUPATCH_STRICT}>:/WX>)
else()
    # Designated initialisers leave members at their defaults on purpose, and GCC 12 reports overlaps that do not
    # exist inside std::string (its bug 105329).
    set(LUPATCH_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                         -Wnon-virtual-dtor -Wformat=2 -Wno-missing-field-initializers
                         "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overflow;-Wno-array-bounds>" $<$<BOOL:${LUPATCH_STRICT}>:-Werror>)
endif()

function(lupatch_compile target)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${LUPATCH_WARNINGS}>)
    target_precompile_headers(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/scripts/cmake/precompiled.h>")
endfunction()

# A layer is every source file below the current folder but main.cpp. Only that folder is exported for includes,
# so a layer cannot include one that it does not link.
function(lupatch_layer target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    lupatch_compile(${target})
    # windows.h defines macros with everyday names, which must not reach the rest of a batch.
    list(FILTER sources INCLUDE REGEX "/(windows_[a-z]*|native_dialogs)\\.cpp$")
    if(WIN32 AND sources)
        set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
endfunction()

# A program that users get: the current folder's main.cpp on top of a layer.
function(lupatch_program target layer description)
    add_executable(${target} main.cpp)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${LUPATCH_WARNINGS}>)
    target_link_libraries(${target} PRIVATE ${layer})
    if(WIN32)
        configure_file(${PROJECT_SOURCE_DIR}/scripts/windows/program.rc.in ${target}.rc @ONLY)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    endif()
endfunction()
