#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lupatch {

/// What the user can do about an error, beyond mending its cause. Each front end offers that in its own way: the
/// command line names a flag, and the editor shows a button.
enum class Remedy : uint8_t {
    None,
    /// Go ahead all the same. The message says what that would do.
    Force,
    SkipUnreadable,
    /// Let patterns and short names reach numbers that are not scoring values.
    ReachAll,
    Retype,
    /// Leave the game alone, and write the changed files to another folder.
    WriteElsewhere,
    /// Say which side of a conflict wins.
    ChooseSide,
    Restore,
    /// Look the name up in the list of values, or of events.
    ListValues,
    ListEvents,
    /// Extract the disc image or package that is the error's subject.
    Extract,
    /// Name the emulator that starts the game.
    ChooseProgram,
};

/// The one error type. Its message names the file, the place and what was expected.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, Remedy remedy = Remedy::None, std::string subject = {})
        : std::runtime_error(message), remedy_(remedy), subject_(std::move(subject)) {}

    Remedy remedy() const { return remedy_; }
    /// The path of the file that the remedy is to be applied to, if it needs one.
    const std::string& subject() const { return subject_; }

private:
    Remedy remedy_;
    std::string subject_;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void failWith(Remedy remedy, fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...), remedy);
}

/// Runs `work`, and puts `place` (a file, a record, a line) in front of any error that it raises.
template <class Work>
decltype(auto) within(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", place, error.what()), error.remedy(), error.subject());
    }
}

}  // namespace lupatch
