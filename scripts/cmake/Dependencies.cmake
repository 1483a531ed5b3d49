# Libraries come from the system, from vcpkg or from scripts/windows.sh: nothing is vendored or downloaded here.

# For libraries whose CMake package is missing or, like libzip's on Debian, asks for programs that we do not need.
function(lupatch_find_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "FOLDERS;NAMES;LINKS")
    string(TOUPPER ${target} name)
    find_path(${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_FOLDERS} REQUIRED)
    add_library(found::${target} INTERFACE IMPORTED)
    target_include_directories(found::${target} INTERFACE ${${name}_INCLUDE_DIR})
    if(arg_NAMES)
        find_library(${name}_LIBRARY NAMES ${arg_NAMES} REQUIRED)
        target_link_libraries(found::${target} INTERFACE ${${name}_LIBRARY} ${arg_LINKS})
    endif()
endfunction()

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
lupatch_find_library(lua HEADER lua.hpp FOLDERS lua5.1 lua51 lua-5.1 NAMES lua5.1 lua51 lua-5.1)
lupatch_find_library(zip HEADER zip.h NAMES zip LINKS ZLIB::ZLIB)
lupatch_find_library(toml HEADER toml++/toml.h)
lupatch_find_library(xxhash HEADER xxhash.h)

if(LUPATCH_GUI)
    set(OpenGL_GL_PREFERENCE LEGACY)
    find_package(OpenGL REQUIRED)
    find_package(glfw3 REQUIRED)
    lupatch_find_library(imgui HEADER imgui.h FOLDERS imgui NAMES imgui LINKS glfw OpenGL::GL)
    lupatch_find_library(imgui_backends HEADER imgui_impl_glfw.h FOLDERS imgui/backends imgui)
    target_link_libraries(found::imgui INTERFACE found::imgui_backends)
    # Debian's Dear ImGui leaves its font code to libstb.
    find_library(STB_LIBRARY stb)
    if(STB_LIBRARY)
        target_link_libraries(found::imgui INTERFACE ${STB_LIBRARY})
    endif()
    find_path(LUPATCH_FONT_DIR DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF
              C:/Windows/Fonts NO_CMAKE_FIND_ROOT_PATH REQUIRED)
endif()

if(LUPATCH_TESTS OR LUPATCH_BENCH)
    lupatch_find_library(mspack HEADER mspack.h NAMES mspack libmspack)
endif()
