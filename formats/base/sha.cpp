#include "base/sha.h"

#include <fmt/format.h>
#include <mbedtls/md.h>

#include "base/error.h"

namespace lupatch {
namespace {

template <class Result>
Result messageDigest(mbedtls_md_type_t type, ByteView bytes) {
    Result result{};
    if (mbedtls_md(mbedtls_md_info_from_type(type), bytes.data(), bytes.size(), result.data()) != 0)
        fail("this build of Mbed TLS lacks a hash that is needed");
    return result;
}

}  // namespace

Sha1 sha1Of(ByteView bytes) {
    return messageDigest<Sha1>(MBEDTLS_MD_SHA1, bytes);
}

Sha256 sha256Of(ByteView bytes) {
    return messageDigest<Sha256>(MBEDTLS_MD_SHA256, bytes);
}

std::string hexOf(ByteView bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace lupatch
