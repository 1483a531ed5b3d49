# Builds the libraries that bring no CMake project of their own, or of which only a part is wanted: each one whose source folder is given.
cmake_minimum_required(VERSION 3.22)
project(lupatch-libraries C CXX)

if(LUA_SOURCE)
    file(GLOB sources ${LUA_SOURCE}/src/l*.c)
    list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
    add_library(lua5.1 STATIC ${sources})
    # Debian's build fills this template in; the release from Lua's authors has the header itself.
    if(NOT EXISTS ${LUA_SOURCE}/src/luaconf.h)
        configure_file(${LUA_SOURCE}/src/luaconf.h.in ${LUA_SOURCE}/src/luaconf.h COPYONLY)
    endif()
    install(TARGETS lua5.1)
    install(FILES ${LUA_SOURCE}/src/lua.h ${LUA_SOURCE}/src/luaconf.h ${LUA_SOURCE}/src/lauxlib.h
                  ${LUA_SOURCE}/src/lualib.h ${LUA_SOURCE}/etc/lua.hpp DESTINATION include/lua5.1)
endif()

if(IMGUI_SOURCE)
    find_package(glfw3 REQUIRED)
    file(GLOB sources ${IMGUI_SOURCE}/imgui*.cpp)
    list(FILTER sources EXCLUDE REGEX "_demo")
    add_library(imgui STATIC ${sources} ${IMGUI_SOURCE}/backends/imgui_impl_glfw.cpp
                ${IMGUI_SOURCE}/misc/cpp/imgui_stdlib.cpp)
    target_include_directories(imgui PRIVATE ${IMGUI_SOURCE})
    target_link_libraries(imgui PRIVATE glfw)
    install(TARGETS imgui)
    file(GLOB headers ${IMGUI_SOURCE}/*.h ${IMGUI_SOURCE}/backends/*.h ${IMGUI_SOURCE}/misc/cpp/*.h)
    install(FILES ${headers} DESTINATION include/imgui)
endif()

if(MBEDTLS_SOURCE)
    # Only two hashes are wanted, so the library is given a configuration that has nothing else.
    file(WRITE ${MBEDTLS_SOURCE}/include/mbedtls/config.h
         "#define MBEDTLS_MD_C\n#define MBEDTLS_SHA1_C\n#define MBEDTLS_SHA256_C\n")
    set(sources md.c platform_util.c sha1.c sha256.c)
    list(TRANSFORM sources PREPEND ${MBEDTLS_SOURCE}/library/)
    add_library(mbedcrypto STATIC ${sources})
    target_include_directories(mbedcrypto PRIVATE ${MBEDTLS_SOURCE}/include)
    install(TARGETS mbedcrypto)
    install(DIRECTORY ${MBEDTLS_SOURCE}/include/mbedtls DESTINATION include)
endif()

if(MSPACK_SOURCE)
    set(sources cabd.c lzxd.c mszipd.c qtmd.c system.c)
    list(TRANSFORM sources PREPEND ${MSPACK_SOURCE}/mspack/)
    add_library(mspack STATIC ${sources})
    target_include_directories(mspack PRIVATE ${MSPACK_SOURCE}/mspack)
    install(TARGETS mspack)
    install(FILES ${MSPACK_SOURCE}/mspack/mspack.h DESTINATION include)
endif()
