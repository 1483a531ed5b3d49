lupatch_layer(lupatch_gui)
target_precompile_headers(lupatch_gui PRIVATE <imgui.h> <nlohmann/json.hpp>)
lupatch_embed(lupatch_gui fonts ${LUPATCH_FONT_DIR} DejaVuSans.ttf DejaVuSansMono.ttf)
target_link_libraries(lupatch_gui PUBLIC lupatch_samples found::imgui)

lupatch_program(lupatch-gui lupatch_gui "lupatch editor")
set_target_properties(lupatch-gui PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(lupatch-gui PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
