#include "texture/scaling.h"

#include "base/error.h"
#include "texture/stb_code.h"

namespace lupatch::texture {
namespace {

Picture scaledWith(ScalingFilter filter, const Picture& picture, Size size) {
    Picture result = blankPicture(size);
    if (!stbScale(picture.rgba.data(), static_cast<int>(picture.width), static_cast<int>(picture.height),
                  result.rgba.data(), static_cast<int>(size.width), static_cast<int>(size.height), filter))
        fail("there is not enough memory to scale a picture of {}x{}", picture.width, picture.height);
    return result;
}

}  // namespace

Picture scaled(const Picture& picture, Size size) {
    return scaledWith(ScalingFilter::Cubic, picture, size);
}

Picture averagedDown(const Picture& picture, Size size) {
    return scaledWith(ScalingFilter::Average, picture, size);
}

}  // namespace lupatch::texture
