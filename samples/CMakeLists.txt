lupatch_layer(lupatch_samples)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.lua *.json *.play)
lupatch_embed(lupatch_samples samples ${CMAKE_CURRENT_SOURCE_DIR} ${files})
target_link_libraries(lupatch_samples PUBLIC lupatch_core)
