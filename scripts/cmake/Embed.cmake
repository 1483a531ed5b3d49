# lupatch_embed(TARGET NAME BASE FILE...) builds files into a target. "embedded/NAME.h" then declares
# embedded::NAME(), which lists them with their paths relative to BASE.
function(lupatch_embed target name base)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
    file(CONFIGURE OUTPUT ${folder}/embedded/${name}.h @ONLY CONTENT [[
#pragma once
#include "base/embedded_file.h"
namespace lupatch::embedded {
const std::vector<EmbeddedFile>& @name@();
}
]])
    # Writing out a font takes seconds, so it is a step of the build and not of each configuration.
    set(source ${folder}/embedded/${name}.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
    list(TRANSFORM ARGN PREPEND ${base}/ OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT ${source} DEPENDS ${script} ${paths} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DBASE=${base} "-DFILES=${ARGN}" -DOUTPUT=${source}
                               -P ${script})
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
