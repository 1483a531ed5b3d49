#include "mods/source_edit.h"

#include "base/encoding.h"
#include "base/text.h"
#include "lua/tables/records.h"
#include "mods/manifest_parts.h"
#include "mods/mod_art.h"
#include "mods/mod_file.h"
#include "mods/mod_source.h"
#include "mods/option_code.h"
#include "mods/options.h"
#include "patch/code_runs.h"
#include "patch/patch_version.h"
#include "platform/toml_document.h"
#include "platform/whole_file.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

bool isSourceFile(const std::string& name) {
    const std::string lower = lowerCase(name);
    return lower == kSourceManifest || lower == kSourcePlaces || lower.ends_with(kSourceValues) ||
           lower.ends_with(".csv") || ModPatch::formOfFile(lower) || isArtFile(lower);
}

/// The stretch as the edit leaves it. None unless the stretch is in `before` once, and the edit lies within it.
std::optional<std::string> editedStretch(std::string_view stretch, std::string_view before, std::string_view after) {
    const std::string_view code = trim(stretch);
    const size_t at = before.find(code);
    if (code.empty() || at == std::string_view::npos || before.rfind(code) != at) return std::nullopt;
    const std::string_view rest = before.substr(at + code.size());
    if (after.size() <= at + rest.size() || !after.starts_with(before.substr(0, at)) || !after.ends_with(rest))
        return std::nullopt;
    std::string edited(stretch);
    return edited.replace(stretch.find(code), code.size(), after.substr(at, after.size() - at - rest.size()));
}

}  // namespace

Bytes inFormOf(ByteView file, std::string text) {
    if (decodeText(file).find("\r\n") != std::string::npos) text = withLineEnds(std::move(text), "\r\n");
    return encodeText(text, detectTextForm(file));
}

ModSourceEdit::ModSourceEdit(fs::path folder) : folder_(std::move(folder)) {
    if (pathExists(folder_) && !isFolder(folder_)) fail("{}: expected a mod's source folder", pathText(folder_));
    std::vector<std::string> names;
    if (pathExists(folder_)) {
        ModFolder source = ModFolder::onDisk(folder_);
        names = source.names();
        for (const std::string& name : names) {
            if (isSourceFile(name)) onDisk_[name] = source.read(name);
        }
    }
    files_ = onDisk_;
    isNew_ = !files_.contains(fileNamed(kSourceManifest));
    if (!isNew_) return;
    if (!files_.empty()) fail("{}: it has {}, but no {}", pathText(folder_), files_.begin()->first, kSourceManifest);
    const fs::path named = folder_.has_filename() ? folder_ : folder_.parent_path();
    setText(kSourceManifest, fmt::format("name = {}\n", tomlString(pathText(named.filename()))));
}

std::string ModSourceEdit::name() const {
    return within(pathText(folder_ / kSourceManifest), [&] {
        Mod mod{wordsAt(parseToml(textOf(kSourceManifest)), "name")};
        mod.cleanWords();
        return mod.name;
    });
}

Mod ModSourceEdit::read() const {
    ModFolder folder = ModFolder::inZip(archive::buildArchive(files_), pathText(folder_));
    Mod mod = readModSource(folder, "", true);
    mod.isSourceFolder = true;
    return mod;
}

std::string ModSourceEdit::fileNamed(const std::string& name) const {
    const auto found =
        std::ranges::find(files_, lowerCase(name), [](const auto& file) { return lowerCase(file.first); });
    return found == files_.end() ? name : found->first;
}

std::string ModSourceEdit::textOf(const std::string& name) const {
    const auto file = files_.find(fileNamed(name));
    return file == files_.end() ? "" : withLineEnds(decodeText(file->second), "\n");
}

void ModSourceEdit::setText(const std::string& name, std::string text) {
    Bytes& bytes = files_[fileNamed(name)];
    bytes = within(name, [&] { return inFormOf(bytes, std::move(text)); });
}

void ModSourceEdit::append(const std::string& name, std::string_view text) {
    if (text.empty()) return;
    std::string whole = textOf(name);
    if (!whole.empty() && !whole.ends_with('\n')) whole += '\n';
    setText(name, whole.append(text));
}

void ModSourceEdit::addLine(const std::string& line) {
    append(kSourceValues, line + "\n");
}

bool ModSourceEdit::dropAddedRow(const std::string& name) {
    const auto plain = [](const std::string& row) {
        const size_t dot = row.find('.');
        return lowerCase(row.substr(0, dot + 1)) + tableWord(row.substr(dot + 1));
    };
    const std::string row = plain(name);
    const std::array starts = {row + ".", "text." + row + ".", "text" + row.substr(row.find('.')) + "."};
    const std::string text = textOf(kSourceValues);
    std::vector<std::string> kept;
    bool isAdded = false;
    for (const std::string_view written : split(text, '\n')) {
        const std::optional<Assignment> line = Assignment::parseLine(written);
        const bool adds = line && line->action == Assignment::Action::AddRow && plain(line->target) == row;
        const auto isSet = [&](const std::string& start) { return lowerCase(line->target).starts_with(start); };
        isAdded = isAdded || adds;
        if (!adds && !(line && std::ranges::any_of(starts, isSet))) kept.emplace_back(written);
    }
    if (isAdded) setText(kSourceValues, join(kept, "\n"));
    return isAdded;
}

void ModSourceEdit::setDefault(const std::string& option, const Datum& value) {
    const Mod mod = read();
    Mod changed = mod;
    writeOptionsIntoCode(changed, {{option, value}});
    const std::vector<std::string> files = patchFileNames(mod);
    for (size_t i = 0; i < files.size(); ++i) {
        if (changed.patches[i].text != mod.patches[i].text) setText(files[i], changed.patches[i].text);
    }
}

void ModSourceEdit::setValueInManifest(const ModValue& value) {
    for (const ModValue& old : read().values) {
        if (old.shownName() != value.shownName() || old.only != value.only) continue;
        const std::string text = textOf(kSourceManifest);
        if (text.find(manifestEntryOf(old)) != std::string::npos)
            return setText(kSourceManifest, replaceAll(text, manifestEntryOf(old), manifestEntryOf(value)));
    }
    append(kSourceManifest, manifestEntryOf(value));
}

void ModSourceEdit::setAsset(ModAsset asset, const ModAsset* replaced, Mod& mod) {
    asset.file = pathForAsset(mod, asset);
    if (replaced) {
        // Its author may have put a few words after the hash.
        const auto endingOf = [](const std::string& file) { return lowerCase(file.substr(file.rfind('.'))); };
        asset.file = endingOf(replaced->file) == endingOf(asset.file) ? replaced->file
                                                                      : optionFolderOf(replaced->file) + asset.file;
        files_.erase(replaced->file);
        if (!replaced->only.empty())
            setText(kSourceManifest, replaceAll(textOf(kSourceManifest), replaced->file, asset.file));
        std::erase(mod.assets, *replaced);
    } else {
        append(kSourceManifest, manifestEntryOf(asset));
    }
    files_[asset.file] = *asset.content.bytes;
    mod.assets.push_back(std::move(asset));
}

void ModSourceEdit::removeAsset(const ModAsset& asset, Mod& mod) {
    files_.erase(asset.file);
    if (!asset.only.empty()) setText(kSourceManifest, replaceAll(textOf(kSourceManifest), manifestEntryOf(asset), ""));
    std::erase(mod.assets, asset);
}

void ModSourceEdit::setValue(const ModValue& value, const std::string& optionFolder) {
    if (optionFolder.empty() || !value.only.empty()) set_.push_back(value);
    if (!value.only.empty()) return setValueInManifest(value);
    const std::string file = optionFolder + kSourceValues;
    std::string text = textOf(file);
    const std::vector<std::string_view> lines = split(text, '\n');
    for (auto written = lines.rbegin(); written != lines.rend(); ++written) {
        const std::optional<Assignment> line = Assignment::parseLine(*written);
        if (!line || line->action != Assignment::Action::Set) continue;
        const std::string target = lowerCase(line->target);
        // A later pattern would win over a line that is changed in its place.
        if (target != value.shownName() && target != value.name && !matchesPattern(target, value.shownName())) continue;
        const std::string& old = line->value.text();
        const bool isLiteral = Number::parse(old) || line->value.isQuoted() || line->value.suits(DatumType::Flag);
        if (target != value.shownName() || !line->where.empty() || !isLiteral) break;
        const auto start = static_cast<size_t>(written->data() - text.data());
        return setText(file, text.replace(start + written->find(old, written->find('=')), old.size(), value.value));
    }
    append(file, fmt::format("{} = {}\n", value.shownName(), value.value));
}

void ModSourceEdit::addPatch(const ModPatch& patch) {
    Mod mod = read();
    const auto known = std::ranges::find_if(mod.patches, [&](const ModPatch& other) {
        return other.form == patch.form && other.folder.empty() && other.script == patch.script &&
               other.only == patch.only;
    });
    const auto position = static_cast<size_t>(known - mod.patches.begin());
    if (position == mod.patches.size()) mod.patches.push_back(patch);
    const std::string file = patchFileNames(mod)[position];
    if (textOf(file).empty()) {
        setText(file, patch.text);
        return append(kSourceManifest, manifestEntryOf(patch, file));
    }
    // The heading names the version that all its hunks need.
    const size_t heading = patch.text.find('\n');
    if (!patch::isOfFirstVersion(patch.text)) setText(file, patch::inNewestVersion(textOf(file)));
    append(file, std::string_view(patch.text).substr(heading + 1));
}

bool ModSourceEdit::editOwnCode(const std::string& script, std::string_view before, std::string_view after) {
    const Mod mod = read();
    const std::vector<std::string> files = patchFileNames(mod);
    for (size_t i = 0; i < files.size(); ++i) {
        const ModPatch& code = mod.patches[i];
        if (!("/" + code.script).ends_with("/" + script) || textOf(files[i]).empty()) continue;
        std::optional<std::string> edited;
        if (code.form == ModPatch::Form::Patch) {
            const std::string text = patch::rewriteWrittenCode(code.text, [&](const patch::CodeRun& run) {
                if (edited) return run.code;
                edited = editedStretch(run.code, before, after);
                return edited.value_or(run.code);
            });
            if (edited) edited = text;
        } else {
            edited = editedStretch(code.text, before, after);
        }
        if (!edited) continue;
        setText(files[i], *edited);
        return true;
    }
    return false;
}

void ModSourceEdit::addRequirement(const ModRequirement& requirement) {
    const auto isSame = [&](const ModRequirement& other) {
        return lowerCase(other.name) == lowerCase(requirement.name);
    };
    if (std::ranges::any_of(read().requirements, isSame)) return;
    std::string text = "\n" + textOf(kSourceManifest);
    const size_t line = text.find("\nrequires");
    const size_t list = line == std::string::npos ? line : text.find('[', line);
    if (list != std::string::npos) {
        text.insert(list + 1, tomlString(requirement.text()) + ", ");
    } else {
        // It must stand above the first table.
        if (!text.ends_with('\n')) text += '\n';
        text.insert(std::min(text.find("\n["), text.size() - 1),
                    fmt::format("\nrequires = [{}]", tomlString(requirement.text())));
    }
    setText(kSourceManifest, text.substr(1));
}

void ModSourceEdit::notePlaces(const std::set<std::string>& madeOn) {
    Mod mod = read();
    mod.madeOn.insert(madeOn.begin(), madeOn.end());
    std::erase_if(mod.values, [&](const ModValue& old) {
        return std::ranges::any_of(set_, [&](const ModValue& value) {
            return value.shownName() == old.shownName() && value.only == old.only;
        });
    });
    // A name that has several lines gets no entry, since that would go to the first of them.
    const Mod written = read();
    std::ranges::copy_if(set_, std::back_inserter(mod.values), [&](const ModValue& value) {
        return !value.only.empty() || std::ranges::count(written.values, value.shownName(), &ModValue::shownName) == 1;
    });
    const std::string text = placesText(mod);
    if (!text.empty()) setText(kSourcePlaces, text);
    if (text.empty() && !textOf(kSourcePlaces).empty() && !set_.empty()) files_.erase(fileNamed(kSourcePlaces));
}

std::vector<std::string> ModSourceEdit::changedFiles() const {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files_) {
        if (!onDisk_.contains(name) || onDisk_.at(name) != bytes) names.push_back(name);
    }
    return names;
}

void ModSourceEdit::write() const {
    for (const std::string& name : changedFiles()) writeFile(below(folder_, name), files_.at(name));
    for (const auto& entry : onDisk_) {
        if (!files_.contains(entry.first)) Disk::real().remove(below(folder_, entry.first));
    }
}

}  // namespace lupatch
