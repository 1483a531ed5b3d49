#include "files/wrong_input.h"

#include "base/encoding.h"
#include "xbox/identify.h"
#include "xbox/package.h"

namespace lupatch {

void refuseImage(const fs::path& path) {
    if (!isPlainFile(path)) return;
    xbox::Identity identity;
    try {
        identity = xbox::identify(InputFile(path));
    } catch (const Error&) {
        // Whoever opens the file reports why it cannot be read.
    }
    if (identity.medium == xbox::Medium::Other) return;
    throw Error(fmt::format("{}: {}", pathText(path), identity.description()),
                identity.isReadable() ? Remedy::Extract : Remedy::None, pathText(path));
}

void refuseUnfinishedExtraction(const fs::path& folder) {
    if (!pathExists(folder / kExtractingName) && !pathExists(folder / kExtractedName)) return;
    fail("{}: an image is being extracted here, or that was interrupted. If so, extract it into this folder again",
         pathText(folder));
}

std::optional<std::string> mistakenFor(const ByteSource& file) {
    if (file.size() == 0) return "the file is empty, as after an unfinished download. Copy or download it again";
    if (const xbox::Identity identity = xbox::identify(file); identity.medium != xbox::Medium::Other)
        return identity.description();
    if (xbox::startsLikePackage(file))
        return "this starts like an Xbox 360 package, but it is cut short or damaged. Copy or download it again";
    if (file.hasAt(0, "XEX2")) return "this is the game's program. Open the folder that holds it and the lu folder";
    if (file.hasAt(0, "PK\x03\x04"))
        return "this is a zip archive, not a container. One that holds Lua scripts opens as a GAME; unzip any other "
               "first";
    return std::nullopt;
}

void failOnFolder(const fs::path& folder, const FolderScan& scan, std::string_view complaint,
                  std::string_view otherwise) {
    constexpr size_t kFilesToLookAt = 200;
    std::string hint(otherwise);
    std::string image;
    for (size_t i = 0; i < std::min(scan.files.size(), kFilesToLookAt) && image.empty(); ++i) {
        try {
            const fs::path path = below(folder, scan.files[i]);
            const InputFile file(path);
            const std::optional<std::string> what = mistakenFor(file);
            if (!what || file.size() == 0 || file.hasAt(0, "XEX2")) continue;
            hint = fmt::format("It holds {}: {}", printable(scan.files[i]), *what);
            if (xbox::identify(file).isReadable()) image = pathText(path);
        } catch (const Error&) {
            // Only a hint is lost.
        }
    }
    throw Error(fmt::format("{}: {}. {}", pathText(folder), complaint, hint),
                image.empty() ? Remedy::None : Remedy::Extract, image);
}

}  // namespace lupatch
