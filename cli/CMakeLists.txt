lupatch_layer(lupatch_cli)
target_link_libraries(lupatch_cli PUBLIC lupatch_core PRIVATE lupatch_samples CLI11::CLI11)
target_precompile_headers(lupatch_cli PRIVATE <nlohmann/json.hpp>)

lupatch_program(lupatch lupatch_cli "lupatch command line")

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
    add_executable(lupatch-reference reference/main.cpp)
    target_compile_options(lupatch-reference PRIVATE ${LUPATCH_WARNINGS})
    target_link_libraries(lupatch-reference PRIVATE lupatch_cli)
    set(references lupatch.1 lupatch.bash commands.md)
    list(TRANSFORM references PREPEND ${PROJECT_BINARY_DIR}/reference/)
    add_custom_command(OUTPUT ${references} COMMAND lupatch-reference ${PROJECT_BINARY_DIR}/reference
                       DEPENDS lupatch-reference)
    add_custom_target(reference ALL DEPENDS ${references})
endif()
