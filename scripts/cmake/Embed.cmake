# lupatch_embed(TARGET NAME BASE FILE...) builds files into a target. "embedded/NAME.h" then declares
# embedded::NAME(), which lists them with their paths relative to BASE.
function(lupatch_embed target name base)
    set(arrays "")
    set(entries "")
    set(index 0)
    foreach(file IN LISTS ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${base}/${file})
        file(READ ${base}/${file} bytes HEX)
        string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
        string(APPEND arrays "static const unsigned char ${name}${index}[] = {\n${bytes}0};\n")
        string(APPEND entries
            "{\"${file}\", {reinterpret_cast<const char*>(${name}${index}), sizeof ${name}${index} - 1}},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
    file(CONFIGURE OUTPUT ${folder}/embedded/${name}.h @ONLY CONTENT [[
#pragma once
#include "base/embedded_file.h"
namespace lupatch::embedded {
const std::vector<EmbeddedFile>& @name@();
}
]])
    file(CONFIGURE OUTPUT ${folder}/embedded/${name}.cpp @ONLY CONTENT [[
#include "embedded/@name@.h"
@arrays@
const std::vector<lupatch::EmbeddedFile>& lupatch::embedded::@name@() {
    static const std::vector<EmbeddedFile> files = {@entries@};
    return files;
}
]])
    target_sources(${target} PRIVATE ${folder}/embedded/${name}.cpp)
    set_source_files_properties(${folder}/embedded/${name}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
