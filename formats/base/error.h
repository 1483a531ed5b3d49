#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lupatch {

/// The one error type. Its message names the file, the place, what was expected and what to do next.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `place` (a file, a record, a line) in front of any error that it raises.
template <class Work>
decltype(auto) within(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

}  // namespace lupatch
