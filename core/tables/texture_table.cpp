#include "tables/texture_table.h"

namespace lupatch {

Table textureTable(const TextureList& list, const std::set<uint32_t>& changed) {
    static const Script kNoScript;
    Table table{.name = std::string(kTextureTable), .label = "Textures", .origin = Table::Origin::Textures};
    for (const char* name : {"width", "height", "format", "levels", "copies", "containers", "meshes"})
        table.columns.push_back({name});
    const auto uses = std::make_shared<std::deque<Use>>();
    table.computedUses = uses;
    for (const ListedTexture& listed : list.textures) {
        TableRow& row = table.rows.emplace_back(TableRow{.name = listed.name(), .containers = listed.containers()});
        const auto add = [&](const Datum& value, bool isChanged = false) {
            Use& use = uses->emplace_back();
            use.literal = 0;
            use.type = value.type();
            use.text = value.text();
            if (value.isNumber()) use.value = value.number();
            row.cells.push_back({{{listed.copies[0].file, &kNoScript, &use, isChanged ? nullptr : &use}}});
        };
        const auto count = [](size_t number) { return Number::integer(static_cast<int64_t>(number)); };
        std::vector<std::string> meshes;
        for (const uint32_t mesh : listed.meshes) meshes.push_back(fmt::format("{:08x}", mesh));
        add(count(listed.shape.width));
        add(count(listed.shape.height));
        add({DatumType::String, std::string(texture::formatName(listed.shape.format))}, changed.contains(listed.hash));
        add(count(listed.shape.levels));
        add(count(listed.copies.size()));
        add({DatumType::String, join(row.containers, " ")});
        add({DatumType::String, join(meshes, " ")});
    }
    return table;
}

}  // namespace lupatch
