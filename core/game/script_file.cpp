#include "game/script_file.h"

#include "analysis/kano_rules.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "lu/script_record.h"
#include "lua/chunk.h"

namespace lupatch {
namespace {

Payload luaPayload(uint32_t slot, std::string_view path, Bytes bytes) {
    const Language language = lua::isBytecode(bytes) ? Language::Bytecode : Language::LuaSource;
    return {slot, lowerCase(printable(stemOf(path))), printable(path), language, false, std::move(bytes)};
}

class ContainerFile final : public ScriptFile {
public:
    ContainerFile(const ByteSource& file, const Catalog& catalog) : file_(file) {
        requireContainer(file);
        container_ = lu::readContainer(file);
        for (lu::ScriptRecord& record : lu::readScriptRecords(file, container_)) {
            Payload payload = luaPayload(record.index, record.path, toBytes(record.payload()));
            payload.fixedSize = container_.format == lu::Format::Luh;
            if (payload.name.empty()) payload.name = catalog.scriptNamed(record.hash);
            if (payload.name.empty()) payload.name = fmt::format("script_{:08x}", record.hash);
            payloads_.push_back(std::move(payload));
            records_.emplace(record.index, std::move(record));
        }
    }

    std::vector<std::string> review(const NewPayloads& changes) const override {
        const lu::Replacements replacements = wrap(changes);
        const uint64_t size = lu::layOut(container_, replacements).imageSize;
        const uint64_t segments = alignUp(size, container_.window) / container_.window;
        if (!container_.compressed || segments == container_.segments.size()) return {};
        return {fmt::format("it now has {} in place of {}, which is untried in the game", counted(segments, "segment"),
                            container_.segments.size())};
    }

    void write(const NewPayloads& changes, lu::Compression compression, ByteSink& out) const override {
        lu::rewrite(file_, container_, wrap(changes), compression, out);
    }

    void confirm(const NewPayloads& changes, const ByteSource& written) const override {
        lu::confirmRewrite(file_, container_, wrap(changes), written);
    }

private:
    lu::Replacements wrap(const NewPayloads& changes) const {
        lu::Replacements replacements;
        for (const auto& [slot, bytes] : changes) replacements[slot] = records_.at(slot).withPayload(bytes);
        return replacements;
    }

    const ByteSource& file_;
    lu::Container container_;
    std::map<uint32_t, lu::ScriptRecord> records_;
};

/// A file that is one script.
class LooseFile final : public ScriptFile {
public:
    LooseFile(const SourceFile& source, const ByteSource& file) {
        limits::require(file.size(), limits::kScriptBytes, "its size");
        payloads_.push_back(luaPayload(0, source.name, file.read(0, file.size())));
        if (source.kind != FileKind::KanoRules) return;
        payloads_[0].name = kano::ruleFileName(source.name);
        payloads_[0].language = Language::KanoJson;
    }

    void write(const NewPayloads& changes, lu::Compression /*compression*/, ByteSink& out) const override {
        out.write(changes.at(0));
    }

    void confirm(const NewPayloads& changes, const ByteSource& written) const override {
        if (written.read(0, written.size()) != changes.at(0)) fail("it does not hold the planned bytes");
    }
};

}  // namespace

std::unique_ptr<ScriptFile> ScriptFile::open(const SourceFile& source, const ByteSource& file, const Catalog& catalog) {
    if (source.kind == FileKind::Container) return std::make_unique<ContainerFile>(file, catalog);
    return std::make_unique<LooseFile>(source, file);
}

const Payload* ScriptFile::find(uint32_t slot) const {
    const auto found = std::ranges::lower_bound(payloads_, slot, {}, &Payload::slot);
    return found != payloads_.end() && found->slot == slot ? &*found : nullptr;
}

}  // namespace lupatch
