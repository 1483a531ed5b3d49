lupatch_layer(lupatch_core)
lupatch_embed(lupatch_core catalog ${CMAKE_CURRENT_SOURCE_DIR} lua/catalog/builtin.toml lua/catalog/tables.toml)
target_link_libraries(lupatch_core PRIVATE found::toml found::dtl)
set_source_files_properties(lua/catalog/catalog.cpp lua/catalog/table_entry.cpp platform/toml_document.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_precompile_headers(lupatch_core PRIVATE <nlohmann/json.hpp>)
target_compile_definitions(lupatch_core PUBLIC LUPATCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(lupatch_core PUBLIC lupatch_formats nlohmann_json::nlohmann_json Threads::Threads)

# An index that other code wrote must not be trusted, so it is marked with a digest of the code that fills it.
file(GLOB_RECURSE analysis_sources CONFIGURE_DEPENDS lua/* kano/* files/* game/* tables/*
     ${PROJECT_SOURCE_DIR}/formats/lu/* ${PROJECT_SOURCE_DIR}/formats/lua/*
     ${PROJECT_SOURCE_DIR}/formats/texture/* ${PROJECT_SOURCE_DIR}/formats/mesh/*)
lupatch_digest(lupatch_core game/index.cpp LUPATCH_ANALYSIS_DIGEST ${analysis_sources})

if(LUPATCH_SANITIZE)
    # This saves the tests more time than it costs the build.
    target_compile_options(lupatch_core PRIVATE -O1)
endif()
