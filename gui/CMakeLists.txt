lupatch_layer(lupatch_gui)
lupatch_embed(lupatch_gui fonts ${LUPATCH_FONT_DIR} DejaVuSans.ttf DejaVuSansMono.ttf)
target_link_libraries(lupatch_gui PUBLIC lupatch_samples imgui::imgui PRIVATE glfw OpenGL::GL)

add_executable(lupatch-gui WIN32 main.cpp)
lupatch_compile(lupatch-gui)
target_link_libraries(lupatch-gui PRIVATE lupatch_gui)
