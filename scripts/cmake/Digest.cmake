# lupatch_digest(TARGET SOURCE MACRO FILE...) defines MACRO, in that one source file, as a digest of the files and of
# the project's version. It is a step of the build, so editing one of the files does not make CMake configure again.
function(lupatch_digest target source macro)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/generated/${macro}.h)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_digest.cmake)
    # The names would be too long for a command line on Windows.
    file(CONFIGURE OUTPUT ${header}.files CONTENT "@ARGN@" @ONLY)
    add_custom_command(OUTPUT ${header} DEPENDS ${script} ${header}.files ${ARGN} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DMACRO=${macro} -DSEED=${PROJECT_VERSION} -DLIST=${header}.files
                               -DOUTPUT=${header} -P ${script})
    add_custom_target(${target}_digest DEPENDS ${header})
    add_dependencies(${target} ${target}_digest)
    # A precompiled header must be the first that is included, so this file does without.
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,/FI,-include>${header}"
                                SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
