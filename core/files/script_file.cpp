#include "files/script_file.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "files/text_payload.h"
#include "kano/rules.h"
#include "lu/language_file.h"
#include "lu/script_record.h"
#include "lua/chunk.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

Payload luaPayload(uint32_t slot, std::string_view path, Bytes bytes) {
    const Language language = lua::isBytecode(bytes) ? Language::Bytecode : Language::LuaSource;
    return {slot, lowerCase(printable(stemOf(path))), printable(path), language, false, std::move(bytes)};
}

/// It counts as bytecode, since there is no text to show.
void markUnreadable(Payload& payload, std::string cause) {
    payload.language = Language::Bytecode;
    payload.whyUnreadable = std::move(cause);
}

class ContainerFile final : public ScriptFile {
public:
    ContainerFile(const SourceFile& source, const ByteSource& file, const Catalog& catalog, Purpose purpose)
        : container_(headerOf(file)), image_(file, container_), language_(lu::languageOfFile(source.name)) {
        for (lu::ScriptRecord& record :
             purpose == Purpose::Rewrite ? lu::readScriptRecords(image_) : lu::readScriptRecords(file, container_)) {
            Payload payload = luaPayload(record.index, record.path, toBytes(record.payload()));
            if (!record.whyUnreadable.empty()) markUnreadable(payload, record.whyUnreadable);
            payload.fixedSize = container_.format == lu::Format::Luh;
            if (payload.name.empty()) payload.name = catalog.scriptNamed(record.hash);
            if (payload.name.empty()) payload.name = fmt::format("script_{:08x}", record.hash);
            payloads_.push_back(std::move(payload));
            records_.emplace(record.index, std::move(record));
        }
    }

    const FileText* text() const override {
        if (language_.empty()) return nullptr;
        if (text_) return &*text_;
        text_ = FileText{textPayload(language_, {})};
        try {
            lu::FoundStrings found = lu::readStrings(image_);
            text_ = FileText{textPayload(language_, found.strings), std::move(found.damaged)};
        } catch (const Error& error) {
            text_->payload.whyUnreadable = error.what();
        }
        return &*text_;
    }

    std::vector<std::string> review(const NewPayloads& changes, lu::Compression compression) const override {
        lu::TextRewrite plan = wrap(changes);
        for (std::string& warning : lu::findUntriedForms(container_, plan.replacements, compression, plan.list))
            plan.warnings.push_back(std::move(warning));
        return std::move(plan.warnings);
    }

    std::vector<uint32_t> findUnlistedBytecode() const override {
        std::vector<uint32_t> records = lu::findRecordsWithBytecode(image_);
        std::erase_if(records, [&](uint32_t index) { return find(index) != nullptr; });
        return records;
    }

    Digest digestOfRest() const override {
        std::multimap<uint32_t, uint32_t> byOffset;
        for (uint32_t i = 0; i < container_.records.size(); ++i) {
            const lu::Record& record = container_.records[i];
            const bool isText = !language_.empty() && lu::holdsText(record);
            if (record.hasBytes() && !find(i) && !isText) byOffset.emplace(record.offset, i);
        }

        Digest digest;
        for (const auto& [offset, index] : byOffset) {
            image_.stream(offset, container_.records[index].size,
                          [&](ByteView piece) { digest = digestOf(asBytes(digest.append(digestOf(piece)))); });
        }
        return digest;
    }

    void write(const NewPayloads& changes, lu::Compression compression, ByteSink& out) const override {
        const lu::TextRewrite plan = wrap(changes);
        lu::rewrite(image_, plan.replacements, compression, out, plan.list);
    }

    void confirm(const NewPayloads& changes, const ByteSource& written) const override {
        const lu::TextRewrite plan = wrap(changes);
        lu::confirmRewrite(image_, plan.replacements, written, plan.list);
        if (!changes.contains(kTextSlot)) return;
        const lu::Container after = lu::readContainer(written);
        if (lu::readStrings(lu::Image(written, after)).strings != stringsIn(changes.at(kTextSlot)))
            fail("its text does not read back as planned");
    }

private:
    static lu::Container headerOf(const ByteSource& file) {
        requireContainer(file);
        return lu::readContainer(file);
    }

    /// The changes to records that these payloads come to.
    lu::TextRewrite wrap(const NewPayloads& changes) const {
        lu::TextRewrite plan;
        if (changes.contains(kTextSlot)) plan = lu::rewriteStrings(image_, stringsIn(changes.at(kTextSlot)));
        for (const auto& [slot, bytes] : changes) {
            if (slot == kTextSlot) continue;
            if (slot >= container_.records.size()) fail("it has no record {}", slot);
            const auto script = records_.find(slot);
            plan.replacements[slot] = script == records_.end() ? bytes : script->second.withPayload(bytes);
        }
        return plan;
    }

    lu::Container container_;
    lu::Image image_;
    std::map<uint32_t, lu::ScriptRecord> records_;
    /// Empty unless it is a language file.
    std::string language_;
    mutable std::optional<FileText> text_;
};

/// An entry's name as a folder would have it, whichever slashes the zip's writer used. Empty for what a folder's scan
/// leaves out.
std::string visiblePathOf(const std::string& entryName) {
    const std::string name = replaceAll(entryName, "\\", "/");
    std::vector<std::string> parts;
    for (const std::string_view part : split(name, '/')) {
        if (part.empty() || part == ".") continue;
        if (isHiddenName(part)) return {};
        parts.emplace_back(part);
    }
    return name.ends_with('/') ? "" : join(parts, "/");
}

class ArchiveFile final : public ScriptFile {
public:
    explicit ArchiveFile(const ByteSource& file) : archive_(wholeArchive(file)) {
        std::map<uint32_t, std::string> scriptPaths;
        uint64_t total = 0;
        bool holdsContainers = false;
        for (uint32_t i = 0; i < archive_.entries().size(); ++i) {
            const archive::Archive::Entry& entry = archive_.entries()[i];
            const std::string path = visiblePathOf(entry.name);
            holdsContainers = holdsContainers || lowerCase(path).ends_with(".lu");
            if (!isLuaFileName(path)) continue;
            limits::require(entry.size, limits::kScriptBytes, printable(path) + ": its size");
            total += entry.size;
            scriptPaths[i] = path;
        }
        // Nothing is unpacked before this, since a small zip can hold a great deal.
        limits::require(total, limits::kScriptBytesPerFile, "the size of all scripts together");
        for (const auto& [index, path] : scriptPaths) payloads_.push_back(readEntry(index, path));
        if (payloads_.empty())
            fail("this zip archive holds no .lua scripts{}",
                 holdsContainers ? ", but containers. Extract it first, and open the extracted folder" : "");
    }

    Digest digestOfRest() const override {
        std::string others;
        for (uint32_t i = 0; i < archive_.entries().size(); ++i) {
            if (!find(i)) others += fmt::format("{}:{}/", archive_.entries()[i].name, archive_.entries()[i].checksum);
        }
        return digestOf(asBytes(others));
    }

    void write(const NewPayloads& changes, lu::Compression /*compression*/, ByteSink& out) const override {
        out.write(archive_.with(withoutUnreadable(changes)));
    }

    void confirm(const NewPayloads& asked, const ByteSource& written) const override {
        const NewPayloads changes = withoutUnreadable(asked);
        const archive::Archive after(wholeArchive(written));
        if (after.entries().size() != archive_.entries().size()) fail("it has another number of entries");
        for (uint32_t i = 0; i < after.entries().size(); ++i) {
            const bool asPlanned =
                changes.contains(i) ? after.read(i, limits::kScriptBytes) == changes.at(i) : isKept(after, i);
            if (!asPlanned) fail("entry {} does not hold the planned bytes", i);
        }
    }

private:
    Payload readEntry(uint32_t index, const std::string& path) const {
        try {
            return luaPayload(index, path, archive_.read(index, limits::kScriptBytes));
        } catch (const Error& error) {
            Payload payload = luaPayload(index, path, {});
            markUnreadable(payload, error.what());
            return payload;
        }
    }

    /// An entry that cannot be unpacked keeps its stored bytes.
    NewPayloads withoutUnreadable(NewPayloads changes) const {
        for (const Payload& payload : payloads_) {
            if (payload.whyUnreadable.empty() || !changes.contains(payload.slot)) continue;
            if (changes.at(payload.slot) != payload.bytes) fail("{}", payload.whyUnreadable);
            changes.erase(payload.slot);
        }
        return changes;
    }

    bool isKept(const archive::Archive& after, uint32_t index) const {
        return after.entries()[index] == archive_.entries()[index] &&
               asText(after.storedBytes(index)) == asText(archive_.storedBytes(index));
    }

    static Bytes wholeArchive(const ByteSource& file) {
        limits::require(file.size(), limits::kArchiveBytes, "the archive's size");
        return file.read(0, file.size());
    }

    archive::Archive archive_;
};

/// A file that is one script.
class LooseFile final : public ScriptFile {
public:
    LooseFile(const SourceFile& source, const ByteSource& file) {
        limits::require(file.size(), limits::kScriptBytes, "its size");
        payloads_.push_back(luaPayload(0, source.name, file.read(0, file.size())));
        if (source.kind != FileKind::JsonFile) return;
        payloads_[0].name = kano::ruleFileName(source.name);
        payloads_[0].language = Language::JsonRules;
    }

    void write(const NewPayloads& changes, lu::Compression /*compression*/, ByteSink& out) const override {
        out.write(changes.at(0));
    }

    void confirm(const NewPayloads& changes, const ByteSource& written) const override {
        if (written.read(0, written.size()) != changes.at(0)) fail("it does not hold the planned bytes");
    }
};

/// Keys are stored in the history, so they must not depend on a catalog, or on which folder was opened.
void giveKeys(FileKind kind, std::vector<Payload>& payloads) {
    std::unordered_map<std::string, int> timesSeen;
    for (Payload& payload : payloads) {
        if (kind == FileKind::Archive) payload.key = payload.path;
        if (kind == FileKind::Container) payload.key = lowerCase(stemOf(payload.path));
        if (kind == FileKind::Container && payload.key.empty()) payload.key = fmt::format("/{}", payload.slot);
        if (const int times = ++timesSeen[payload.key]; times > 1) payload.key += fmt::format("//{}", times);
    }
}

}  // namespace

std::unique_ptr<ScriptFile> ScriptFile::open(const SourceFile& source, const ByteSource& file, const Catalog& catalog,
                                             Purpose purpose) {
    std::unique_ptr<ScriptFile> opened;
    if (source.kind == FileKind::Archive) {
        opened = std::make_unique<ArchiveFile>(file);
    } else if (source.kind == FileKind::Container) {
        opened = std::make_unique<ContainerFile>(source, file, catalog, purpose);
    } else {
        opened = std::make_unique<LooseFile>(source, file);
    }
    giveKeys(source.kind, opened->payloads_);
    return opened;
}

Payload withBytes(const Payload& model, Bytes bytes) {
    Language language = model.language;
    if (language == Language::Bytecode || language == Language::LuaSource)
        language = lua::isBytecode(bytes) ? Language::Bytecode : Language::LuaSource;
    std::shared_ptr<const Bytes> first = model.firstBytes;
    if (model.fixedSize && !first) first = std::make_shared<const Bytes>(model.bytes);
    return {model.slot,       model.name, model.path, language,        model.fixedSize,
            std::move(bytes), {},         model.key,  std::move(first)};
}

void failAsChangedSinceRead() {
    fail("it has changed since it was read. Read the game again, and repeat the change");
}

const Payload* ScriptFile::find(uint32_t slot) const {
    if (slot == kTextSlot) return text() ? &text()->payload : nullptr;
    const auto found = std::ranges::lower_bound(payloads_, slot, {}, &Payload::slot);
    return found != payloads_.end() && found->slot == slot ? &*found : nullptr;
}

}  // namespace lupatch
