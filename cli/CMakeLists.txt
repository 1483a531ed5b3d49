lupatch_layer(lupatch_cli)
target_link_libraries(lupatch_cli PUBLIC lupatch_core PRIVATE lupatch_samples CLI11::CLI11)
target_precompile_headers(lupatch_cli PRIVATE <nlohmann/json.hpp>)

add_executable(lupatch main.cpp)
lupatch_compile(lupatch)
target_link_libraries(lupatch PRIVATE lupatch_cli)
