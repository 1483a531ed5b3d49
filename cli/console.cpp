#include "console.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/paths.h"

namespace lupatch::cli {
namespace {

// Work that ends sooner than this shows no progress at all.
constexpr std::chrono::milliseconds kProgressInterval{150};

}  // namespace

Console::Console(std::ostream& out, std::ostream& err, bool outIsTerminal, bool errIsTerminal)
    : out_(out),
      err_(err),
      outIsTerminal_(outIsTerminal),
      colour_(outIsTerminal && !environmentVariable("NO_COLOR") && environmentVariable("TERM") != "dumb"),
      showsProgress_(errIsTerminal),
      nextProgress_(std::chrono::steady_clock::now() + kProgressInterval) {}

std::ostream& Console::out() {
    clearProgress();
    return out_;
}

std::ostream& Console::err() {
    clearProgress();
    out_.flush();
    return err_;
}

void Console::json(const Json& value) {
    out() << value.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

void Console::document(std::string_view bytes) {
    if (!outIsTerminal_) return void(out() << bytes);
    const std::string text = replaceAll(decodeText(asBytes(bytes)), "\t", "    ");
    for (const std::string_view row : splitLines(text)) line("{}", printable(row));
}

void Console::warn(std::string_view text) {
    if (heldWarnings_) {
        heldWarnings_->emplace_back(text);
    } else {
        err() << "warning: " << text << '\n';
    }
}

WarningsLast::~WarningsLast() {
    console_.out().flush();
    for (const std::string& text : std::exchange(console_.heldWarnings_, {}).value_or(std::vector<std::string>()))
        console_.warn(text);
}

void Console::error(std::string_view text) {
    err() << "error: " << text << '\n';
}

std::string Console::tinted(std::string_view text, Tint tint) const {
    constexpr std::array<std::string_view, 5> kCodes = {"", "1", "33", "2", "31"};
    if (!colour_ || tint == Tint::Plain) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<size_t>(tint)], text);
}

Feedback Console::feedback() {
    return {[this](std::string_view stage, size_t done, size_t total) { showProgress(stage, done, total); },
            [this](const std::string& text) { warn(text); }};
}

void Console::showProgress(std::string_view stage, size_t done, size_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (!showsProgress_ || now < nextProgress_) return;
    nextProgress_ = now + kProgressInterval;
    const std::string text = fmt::format("{} {} of {}", stage, done, total);
    err() << text << std::flush;
    progressWidth_ = text.size();
}

void Console::clearProgress() {
    if (progressWidth_ != 0) err_ << '\r' << std::string(std::exchange(progressWidth_, 0), ' ') << '\r' << std::flush;
}

}  // namespace lupatch::cli
