#include "views/textures_view.h"

#include <imgui_stdlib.h>

#include "base/encoding.h"
#include "base/text.h"
#include "change/record_claims.h"
#include "game/derived_games.h"
#include "platform/whole_file.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/frame_timer.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

constexpr double kSecondsBetweenLooksAtPictures = 0.03;

std::string sizeAndFormatOf(const texture::Shape& shape) {
    return fmt::format("{}x{} {}", shape.width, shape.height, texture::formatName(shape.format));
}

std::vector<std::string> meshesOf(const ListedTexture& listed) {
    std::vector<std::string> names;
    for (const uint32_t mesh : listed.meshes) names.push_back(fmt::format("{:08x}", mesh));
    return names;
}

/// In the middle of a square, on a chequer that shows where it is transparent.
void paintPicture(const ShownPicture* picture, ImVec2 corner, float side) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (!picture || picture->size.x == 0) {
        canvas.AddRectFilled(corner, {corner.x + side, corner.y + side}, ImGui::GetColorU32(ImGuiCol_FrameBg));
        return canvas.AddText({corner.x + em(0.4F), corner.y + em(0.3F)}, ImGui::GetColorU32(palette().faint),
                              picture ? "Unreadable" : "...");
    }
    const float scale = side / std::max(picture->size.x, picture->size.y);
    const ImVec2 size{picture->size.x * scale, picture->size.y * scale};
    const ImVec2 from{corner.x + (side - size.x) / 2, corner.y + (side - size.y) / 2};
    const ImVec2 to{from.x + size.x, from.y + size.y};
    constexpr int kSquares = 6;
    const float step = side / kSquares;
    canvas.AddRectFilled(from, to, IM_COL32(150, 150, 150, 255));
    for (int square = 0; square < kSquares * kSquares; ++square) {
        const int row = square / kSquares;
        const ImVec2 at{from.x + step * static_cast<float>(square % kSquares), from.y + step * static_cast<float>(row)};
        if ((square + row) % 2 == 0 && at.x < to.x && at.y < to.y)
            canvas.AddRectFilled(at, {std::min(at.x + step, to.x), std::min(at.y + step, to.y)},
                                 IM_COL32(110, 110, 110, 255));
    }
    canvas.AddImage(picture->id(), from, to);
}

}  // namespace

void TexturesView::startOver() {
    edits_.forgetFiles();
    listing_ = {};
    shown_.clear();
    tiles_.clear();
    words_.clear();
    showsOnlyChanged_ = false;
    cursor_ = 0;
}

void TexturesView::follow() {
    const WorkspacePointer& workspace = editor_.session->workspace();
    if (filteredFor_ != editor_.session->pendingPointer()) filter();
    if (editor_.task.isRunning() || askedFor_.lock() == workspace) return;
    askedFor_ = workspace;
    editor_.task.start("Listing the textures", true, [this, workspace](const Feedback& feedback) -> Task::Finish {
        auto listing = std::make_shared<Listing>(
            Listing{workspace, originalGame(workspace->gamePointer()), listTextures(workspace->game(), feedback)});
        listing->shipped = changedTexturesOf(workspace->ledger().stack);
        if (!listing->shipped.empty()) listing->original->assets();
        for (const ListedTexture& listed : listing->list.textures) {
            listing->words.push_back(lowerCase(join({listed.name(), sizeAndFormatOf(listed.shape),
                                                     join(listed.containers(), " "), join(meshesOf(listed), " ")},
                                                    " ")));
        }
        return [this, listing](const std::vector<std::string>& /*warnings*/) {
            shown_.clear();
            listing_ = std::move(*listing);
            thumbnails_.forgetAll();
            previews_.forgetAll();
            filter();
        };
    });
}

void TexturesView::filter() {
    const std::optional<size_t> before = cursor_ < shown_.size() ? std::optional(shown_[cursor_]) : std::nullopt;
    filteredFor_ = editor_.session->pendingPointer();
    pending_.clear();
    for (const auto& entry : filteredFor_->changes.records) pending_.emplace(entry.second.id.hash, entry.second.bytes);
    const std::string wanted = lowerCase(replaceAll(words_, "×", "x"));
    const std::vector<std::string_view> parts = split(wanted, ' ');
    shown_.clear();
    for (size_t i = 0; i < listing_.words.size(); ++i) {
        const uint32_t hash = listing_.list.textures[i].hash;
        const auto isThere = [&](std::string_view part) { return listing_.words[i].find(part) != std::string::npos; };
        const bool isChanged = pending_.contains(hash) || listing_.shipped.contains(hash);
        if ((isChanged || !showsOnlyChanged_) && std::ranges::all_of(parts, isThere)) shown_.push_back(i);
    }
    if (before) cursor_ = static_cast<size_t>(std::ranges::lower_bound(shown_, *before) - shown_.begin());
    if (cursor_ >= shown_.size()) cursor_ = 0;
    revealsCursor_ = true;
}

const ListedTexture* TexturesView::chosen() const {
    return shown_.empty() ? nullptr : &listing_.list.textures[shown_[cursor_]];
}

Thumbnails::Source TexturesView::presentOf(const ListedTexture& listed) const {
    const auto pending = pending_.find(listed.hash);
    return {listing_.workspace->gamePointer(), listed.copies[0],
            pending == pending_.end() ? std::nullopt : std::optional(pending->second)};
}

void TexturesView::takeDropped(const std::vector<fs::path>& files, bool isOnGallery) {
    if (isOnGallery && files.size() == 1) {
        for (const auto& [hash, from, to] : tiles_) {
            if (!ImGui::IsMouseHoveringRect(from, to, false)) continue;
            const auto hashOf = [this](size_t position) { return listing_.list.textures[position].hash; };
            cursor_ = static_cast<size_t>(std::ranges::find(shown_, hash, hashOf) - shown_.begin());
            return edits_.replace(hash, files[0]);
        }
    }
    edits_.takePictures([files](const Feedback& feedback) { return readPictures(files, feedback); });
}

void TexturesView::drawFilters() {
    ImGui::PushAllowKeyboardFocus(focusesFilter_);
    if (std::exchange(focusesFilter_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(26));
    bool isChanged = ImGui::InputTextWithHint("##filter", "Filter by container, size, format, hash or mesh (Ctrl+F)",
                                              &words_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopAllowKeyboardFocus();
    ImGui::SameLine();
    isChanged = keyCheckbox("Only &changed", showsOnlyChanged_) || isChanged;
    if (isChanged) filter();
    ImGui::SameLine();
    faint(fmt::format("{} of {}. Drop a PNG on one to replace it.", shown_.size(),
                      counted(listing_.words.size(), "texture")));
    for (const Problem& problem :
         std::span(listing_.list.problems).first(std::min<size_t>(listing_.list.problems.size(), 3)))
        wrapped(printable(problem.file + ": " + problem.cause), palette().error);
}

void TexturesView::takeKeys(size_t columns) {
    if (!editor_.takesKeys() || ImGui::GetIO().WantTextInput) return;
    const auto row = static_cast<ptrdiff_t>(columns);
    for (const auto& [key, step] : {std::pair<ImGuiKey, ptrdiff_t>(ImGuiKey_LeftArrow, -1),
                                    {ImGuiKey_RightArrow, 1},
                                    {ImGuiKey_UpArrow, -row},
                                    {ImGuiKey_DownArrow, row},
                                    {ImGuiKey_PageUp, -4 * row},
                                    {ImGuiKey_PageDown, 4 * row},
                                    {ImGuiKey_Home, -std::ssize(shown_)},
                                    {ImGuiKey_End, std::ssize(shown_)}}) {
        if (!pressed(key)) continue;
        cursor_ = static_cast<size_t>(
            std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(cursor_) + step, 0, std::ssize(shown_) - 1));
        revealsCursor_ = true;
    }
}

void TexturesView::drawTile(size_t position, float side) {
    const ListedTexture& listed = listing_.list.textures[shown_[position]];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float margin = em(0.25F);
    ImGui::PushID(static_cast<int>(position));
    if (ImGui::Selectable("##tile", position == cursor_, 0, {side, side + em(1.2F)})) cursor_ = position;
    ImGui::PopID();
    if (ImGui::IsItemHovered())
        tip(printable(fmt::format("{}, {}, in {}", listed.name(), sizeAndFormatOf(listed.shape),
                                  listSome(listed.containers(), 4))));
    tiles_.emplace_back(listed.hash, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    paintPicture(thumbnails_.pictureOf(presentOf(listed)), {corner.x + margin, corner.y + margin}, side - 2 * margin);
    const bool isPending = pending_.contains(listed.hash);
    const bool isShipped = listing_.shipped.contains(listed.hash);
    const ImVec4 unlessPending = isShipped ? palette().shipped : palette().faint;
    ImGui::GetWindowDrawList()->AddText({corner.x + margin, corner.y + side},
                                        ImGui::GetColorU32(isPending ? palette().pending : unlessPending),
                                        ((isPending   ? "● "
                                          : isShipped ? "✓ "
                                                      : "") +
                                         listed.name())
                                            .c_str());
}

void TexturesView::drawGallery() {
    if (shown_.empty()) {
        if (!editor_.task.isRunning())
            faint(listing_.words.empty() ? "This game has no texture that lupatch understands."
                                         : "No texture matches.");
        return;
    }
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    const float side = std::floor(em(7.5F));
    const float rowHeight = side + em(1.2F) + spacing.y;
    const auto columns =
        static_cast<size_t>(std::max(1.0F, (ImGui::GetContentRegionAvail().x + spacing.x) / (side + spacing.x)));
    takeKeys(columns);
    if (std::exchange(revealsCursor_, false)) scrollToRow(cursor_ / columns, rowHeight, 0);
    const auto drawRow = [&](size_t row) {
        for (size_t position = row * columns; position < std::min((row + 1) * columns, shown_.size()); ++position) {
            if (position != row * columns) ImGui::SameLine();
            drawTile(position, side);
        }
    };
    forVisibleRows((shown_.size() + columns - 1) / columns, drawRow, rowHeight);
}

void TexturesView::drawPreview(const char* title, const Thumbnails::Source& source, float side) {
    ImGui::BeginGroup();
    faint(title);
    paintPicture(previews_.pictureOf(source), ImGui::GetCursorScreenPos(), side);
    ImGui::Dummy({side, side});
    ImGui::EndGroup();
    tiles_.emplace_back(source.copy.id.hash, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void TexturesView::drawActions(uint32_t hash, bool isChanged) {
    if (keyButton("Edit in my &paint program")) editor_.attempt([&] { edits_.openInPaintProgram(hash); });
    tip("Each time you save it there, it becomes a pending change here");
    ImGui::SameLine();
    if (keyButton("&Replace..."))
        pickPath(editor_.dialogs, {"A PNG or DDS file"},
                 [this, hash](const fs::path& file) { edits_.replace(hash, file); });
    if (keyButton("&Export...")) {
        pickPath(editor_.dialogs, {"Export the texture", PathRequest::Want::NewFile, fmt::format("{:08x}.png", hash)},
                 [this, hash](const fs::path& file) {
                     writeFile(file, presentPngOf(*editor_.session, hash));
                     editor_.report("Wrote " + pathText(file));
                 });
    }
    ImGui::SameLine();
    if (keyButton("Back to the &original", isChanged)) editor_.attempt([&] { edits_.bringBackOriginal(hash); });
}

void TexturesView::drawDetails() {
    const ListedTexture* listed = chosen();
    if (!listed) return;
    const bool isPending = pending_.contains(listed->hash);
    const bool isShipped = listing_.shipped.contains(listed->hash);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    text(fmt::format("{}, {}, {}", listed->name(), sizeAndFormatOf(listed->shape),
                     counted(listed->shape.levels, "level")));
    if (isPending || isShipped) {
        const float side = std::min((room.x - ImGui::GetStyle().ItemSpacing.x) / 2, room.y / 2);
        Thumbnails::Source original{listing_.workspace->gamePointer(), listed->copies[0]};
        if (isShipped) {
            const std::vector<AssetCopy> copies = listing_.original->assets().copiesOfTexture(listed->hash);
            if (!copies.empty()) original = {listing_.original, copies[0]};
        }
        drawPreview("Original", original, side);
        ImGui::SameLine();
        drawPreview(isPending ? "Pending" : "Shipped", presentOf(*listed), side);
    } else {
        drawPreview("Original", presentOf(*listed), std::min(room.x, room.y / 2));
    }
    drawActions(listed->hash, isPending || isShipped);
    wrapped(printable("In " + listSome(listed->containers(), 12)), palette().faint);
    if (!listed->meshes.empty()) wrapped("On the meshes " + listSome(meshesOf(*listed), 12), palette().faint);
}

void TexturesView::draw() {
    follow();
    thumbnails_.update(editor_.upload);
    previews_.update(editor_.upload);
    tiles_.clear();
    drawFilters();
    pane("gallery", {-std::max(em(22), ImGui::GetContentRegionAvail().x * 0.36F), 0}, true, [this] { drawGallery(); });
    ImGui::SameLine();
    pane("texture", {}, true, [this] { drawDetails(); });
    if (isBusy()) requestFrameIn(kSecondsBetweenLooksAtPictures);
}

}  // namespace lupatch::gui
