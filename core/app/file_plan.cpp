#include "app/file_plan.h"

namespace lupatch {

std::vector<std::string> FilePlan::review() const {
    if (!base) return {};
    base->bytes();
    std::vector<std::string> warnings;
    if (!parts.empty()) warnings = base->open().review(parts, compression);
    base->close();
    return warnings;
}

FileWrite FilePlan::writeTo(const fs::path& path, std::vector<std::string>& warnings) const {
    if (!base) return {path, present};
    // The base stays open only from when the file is produced until it is confirmed.
    const auto produce = [this, &warnings](ByteSink& out) {
        if (parts.empty()) return out.copy(base->bytes(), 0, base->bytes().size());
        const ScriptFile& scripts = base->open(Purpose::Rewrite);
        warnings = scripts.review(parts, compression);
        scripts.write(parts, compression, out);
    };
    const auto confirm = [this](const ByteSource& written) {
        if (!parts.empty()) base->open().confirm(parts, written);
        if (parts.empty() && digestOf(written) != base->digest()) fail("it is not a true copy");
        base->close();
    };
    return {path, path == file.path ? std::optional(present) : std::nullopt, produce, confirm};
}

FileBuilder::FileBuilder(BuildContext& context, std::string name, const SourceFile& file, const TrackedFile& tracked,
                         const Digest& present, const GameFile* known)
    : context_(context), plan_{std::move(name), file, present}, known_(known) {
    plan_.compression = tracked.compression;
    const auto version = [&](const Digest& digest, const std::vector<Script>* scripts) {
        if (digest == present)
            return std::make_shared<FileVersion>(file, file.path, digest, context.catalog,
                                                 known ? &known->scripts : nullptr);
        return std::make_shared<FileVersion>(file, context.history->versionFile(digest), digest, context.catalog,
                                             scripts);
    };
    const auto added = context.records.find({plan_.name, RecordKey::kWholeFile});
    if (added != context.records.end() && added->second.change->bytes.bytes) {
        original_ = std::make_shared<FileVersion>(file, added->second.change->bytes, context.catalog);
    } else {
        original_ = version(tracked.original, known && known->originalPath ? &known->originalScripts : nullptr);
    }
    plan_.base = tracked.base == tracked.original ? original_ : version(tracked.base, nullptr);
    const TrackedFile* stored = context.history ? context.history->tracked(file.path) : nullptr;
    if (known || (stored && !present.empty() && stored->shipped == present)) present_ = version(present, nullptr);
}

std::shared_ptr<const ComputedScript> FileBuilder::compute(const std::string& script) {
    if (!plan_.base->scripts().contains(script)) return nullptr;
    const ScriptClaims& claims = claimsIn(context_.claims, {plan_.name, script});
    const auto computeIt = [&] {
        const Payload* first = original_->payload(script);
        const Payload original = first ? *first : withBytes(*plan_.base->payload(script), {});
        return within("script " + original.name, [&] { return context_.computer.compute(original, claims); });
    };
    // What a script comes to also depends on its name, and on whether it must keep its size.
    const std::string kind = known_ && !known_->scripts.empty() ? fmt::format("{} {}", known_->scripts[0].fixedSize,
                                                                              script.empty() ? plan_.name : script)
                                                                : plan_.name + " " + script;
    return computed_[script] =
               context_.scripts.get(original_->digestOfScript(script) + claims.digest() + kind, computeIt);
}

std::optional<Bytes> FileBuilder::bytesOf(const std::string& script, const Ledger& ledger) {
    if (!computed_.contains(script)) {
        const auto shipped = ledger.scripts.find({plan_.name, script});
        const Digest wanted =
            shipped == ledger.scripts.end() ? original_->digestOfScript(script) : shipped->second.digest;
        if (wanted.empty() || wanted == plan_.base->digestOfScript(script)) return std::nullopt;
        for (FileVersion* version : {original_.get(), present_.get()}) {
            if (version && version->digestOfScript(script) == wanted) return version->payload(script)->bytes;
        }
        compute(script);
    }
    const Bytes& bytes = computed_.at(script)->payload.bytes;
    return digestOf(bytes) == plan_.base->digestOfScript(script) ? std::nullopt : std::optional(bytes);
}

void FileBuilder::addAssets(const TrackedFile& tracked) {
    std::optional<AssetReader> base;
    const auto replace = [&](AssetId id, uint32_t index, Bytes bytes) {
        if (!base) base.emplace(plan_.base->bytes());
        // Another program may have taken the record out.
        if (const std::optional<uint32_t> slot = base->locate(id, index)) plan_.parts[*slot] = std::move(bytes);
    };
    std::optional<AssetReader> original;
    for (const auto& [index, id] : tracked.assetsOfLayers) {
        if (!original) original.emplace(original_->bytes());
        if (std::optional<Bytes> bytes = original->read(id, index)) replace(id, index, std::move(*bytes));
    }
    for (auto winner = context_.records.lower_bound({plan_.name});
         winner != context_.records.end() && winner->first.file == plan_.name && !winner->first.isWholeFile();
         ++winner) {
        const RecordChange& change = *winner->second.change;
        if (change.isOriginal() && plan_.base == original_) continue;
        replace(change.id, winner->first.index, context_.computer.readBlob(change.bytes));
    }
}

FilePlan FileBuilder::finish(const Ledger& ledger) {
    // What lies beside an added container is only ever copied.
    if (ledger.files.at(plan_.name).isAdded && !isContainerName(plan_.name)) return std::move(plan_);
    for (const auto& [script, entry] : plan_.base->scripts()) {
        if (std::optional<Bytes> bytes = bytesOf(script, ledger)) plan_.parts[entry.slot] = std::move(*bytes);
    }
    addAssets(ledger.files.at(plan_.name));
    original_->close();
    plan_.base->close();
    return std::move(plan_);
}

}  // namespace lupatch
