#pragma once

#include <chrono>
#include <optional>
#include <ostream>

#include "platform/document.h"
#include "platform/parallel.h"

namespace lupatch::cli {

enum class Tint : uint8_t { Plain, Heading, Changed, Faint, Bad };

/// Results go to `out`; progress, warnings and errors to `err`. Colour and progress appear only on a terminal.
class Console {
public:
    Console(std::ostream& out, std::ostream& err, bool outIsTerminal = false, bool errIsTerminal = false);

    std::ostream& out();
    std::ostream& err();

    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        out() << fmt::format(format, std::forward<Args>(args)...) << '\n';
    }
    void json(const Json& value);
    /// A file's bytes as they are; on a terminal, as text that cannot steer it.
    void document(std::string_view bytes);
    void warn(std::string_view text);
    void error(std::string_view text);
    std::string tinted(std::string_view text, Tint tint) const;

    Feedback feedback();

    /// Freeing a large game takes a tenth of a command's time, so the program ends while this still holds it.
    std::vector<std::shared_ptr<const void>> heldToTheEnd;

private:
    friend class WarningsLast;

    void showProgress(std::string_view stage, size_t done, size_t total);
    void clearProgress();

    std::ostream& out_;
    std::ostream& err_;
    bool outIsTerminal_;
    bool colour_;
    bool showsProgress_;
    size_t progressWidth_ = 0;
    std::chrono::steady_clock::time_point nextProgress_;
    std::optional<std::vector<std::string>> heldWarnings_;
};

/// Holds a console's warnings back while it lives, so that they do not scroll away above the results.
class WarningsLast {
public:
    explicit WarningsLast(Console& console) : console_(console) { console_.heldWarnings_.emplace(); }
    WarningsLast(const WarningsLast&) = delete;
    WarningsLast& operator=(const WarningsLast&) = delete;
    ~WarningsLast();

private:
    Console& console_;
};

}  // namespace lupatch::cli
