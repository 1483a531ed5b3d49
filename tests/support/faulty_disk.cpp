#include "support/faulty_disk.h"

#include "platform/whole_file.h"

namespace lupatch::test {

class FaultyDisk::File final : public OutputFile {
public:
    File(FaultyDisk& disk, const fs::path& path, const fs::path& like)
        : disk_(disk), path_(path), real_(Disk::real().create(path, like)) {}

    void write(ByteView bytes) override {
        real_->write(bytes.first(bytes.size() / 2));
        disk_.step();
        real_->write(bytes.subspan(bytes.size() / 2));
    }

    void overwrite(uint64_t at, ByteView bytes) override {
        disk_.step();
        real_->overwrite(at, bytes);
    }

    void flush() override {
        disk_.step();
        std::erase(disk_.unflushedFiles_, path_);
    }

private:
    FaultyDisk& disk_;
    fs::path path_;
    std::unique_ptr<OutputFile> real_;
};

void FaultyDisk::step() {
    const bool now = left_-- == 0;
    if (!now && (!struck() || fault_ == Fault::FailOnce)) return;
    if (fault_ < Fault::Kill) fail("No space left on device");
    throw Stopped();
}

void FaultyDisk::remember(const fs::path& path) {
    if (!isFolder(path))
        unflushedNames_.push_back({path, pathExists(path) ? std::optional(readFile(path)) : std::nullopt});
}

void FaultyDisk::cutPower() {
    if (fault_ <= Fault::Kill) return;
    for (const fs::path& path : unflushedFiles_) {
        if (pathExists(path)) writeScratchFile(path, {});
    }
    for (auto change = unflushedNames_.rbegin(); change != unflushedNames_.rend(); ++change) {
        const bool inHistory = pathText(change->path).find("/.lupatch/") != std::string::npos;
        if (inHistory != (fault_ == Fault::PowerCutInHistory)) continue;
        change->before ? writeScratchFile(change->path, *change->before) : Disk::real().remove(change->path);
    }
}

std::unique_ptr<OutputFile> FaultyDisk::create(const fs::path& path, const fs::path& like) {
    step();
    remember(path);
    unflushedFiles_.push_back(path);
    return std::make_unique<File>(*this, path, like);
}

void FaultyDisk::rename(const fs::path& from, const fs::path& to) {
    step();
    remember(from);
    remember(to);
    std::ranges::replace(unflushedFiles_, from, to);
    Disk::real().rename(from, to);
}

void FaultyDisk::remove(const fs::path& path) {
    step();
    remember(path);
    Disk::real().remove(path);
}

void FaultyDisk::makeFolder(const fs::path& path) {
    step();
    Disk::real().makeFolder(path);
}

void FaultyDisk::flushFolder(const fs::path& path) {
    step();
    std::erase_if(unflushedNames_, [&](const Unflushed& change) { return change.path.parent_path() == path; });
}

}  // namespace lupatch::test
