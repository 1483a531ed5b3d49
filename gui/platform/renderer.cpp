#include "platform/renderer.h"

#include <GLFW/glfw3.h>

#include <bit>

namespace lupatch::gui {
namespace {

GLuint nameOfTexture(ImTextureID id) {
    return static_cast<GLuint>(std::bit_cast<uintptr_t>(id));
}

void drawCommand(const ImDrawData& data, const ImDrawList& list, const ImDrawCmd& command) {
    const ImVec2 scale = data.FramebufferScale;
    const ImVec4 clip = command.ClipRect;
    if (clip.z <= clip.x || clip.w <= clip.y || command.ElemCount == 0) return;
    glScissor(static_cast<GLint>(clip.x * scale.x), static_cast<GLint>((data.DisplaySize.y - clip.w) * scale.y),
              static_cast<GLsizei>((clip.z - clip.x) * scale.x), static_cast<GLsizei>((clip.w - clip.y) * scale.y));
    const ImDrawVert& first = list.VtxBuffer[static_cast<int>(command.VtxOffset)];
    glVertexPointer(2, GL_FLOAT, sizeof(ImDrawVert), &first.pos);
    glTexCoordPointer(2, GL_FLOAT, sizeof(ImDrawVert), &first.uv);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(ImDrawVert), &first.col);
    glBindTexture(GL_TEXTURE_2D, nameOfTexture(command.GetTexID()));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                   sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                   list.IdxBuffer.Data + command.IdxOffset);
}

}  // namespace

Renderer::Renderer() {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    for (const GLenum feature : {GL_BLEND, GL_SCISSOR_TEST, GL_TEXTURE_2D}) glEnable(feature);
    for (const GLenum array : {GL_VERTEX_ARRAY, GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY}) glEnableClientState(array);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::takeFonts() {
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    fonts_ =
        upload({static_cast<uint32_t>(width), static_cast<uint32_t>(height), {texels, texels + 4 * width * height}});
    ImGui::GetIO().Fonts->SetTexID(fonts_.id());
}

ShownPicture Renderer::upload(const texture::Picture& picture) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, static_cast<GLsizei>(picture.width), static_cast<GLsizei>(picture.height),
                 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
    return {{std::bit_cast<ImTextureID>(uintptr_t{name}), [name](ImTextureID /*id*/) { glDeleteTextures(1, &name); }},
            {static_cast<float>(picture.width), static_cast<float>(picture.height)}};
}

void Renderer::draw(const ImDrawData& data) {
    if (data.DisplaySize.x <= 0 || data.DisplaySize.y <= 0) return;
    glViewport(0, 0, static_cast<GLsizei>(data.DisplaySize.x * data.FramebufferScale.x),
               static_cast<GLsizei>(data.DisplaySize.y * data.FramebufferScale.y));
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, data.DisplaySize.x, data.DisplaySize.y, 0, -1, 1);
    for (int i = 0; i < data.CmdListsCount; ++i) {
        for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) drawCommand(data, *data.CmdLists[i], command);
    }
}

}  // namespace lupatch::gui
