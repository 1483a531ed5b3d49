#include "platform/application.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include "platform/input_queue.h"
#include "platform/renderer.h"
#include "state/screen_scale.h"
#include "views/main_window.h"
#include "widgets/frame_timer.h"
#include "widgets/native_dialogs.h"
#include "widgets/theme.h"

namespace lupatch::gui {
namespace {

constexpr double kSecondsBetweenDiskChecks = 1.5;
constexpr double kSecondsBetweenBusyFrames = 0.03;

float wantedScale(GLFWwindow* window) {
    if (const auto asked = Number::parse(environmentVariable("LUPATCH_SCALE").value_or("")))
        return static_cast<float>(std::clamp(asked->asDouble(), 0.5, 4.0));
    float scale = 1;
    glfwGetWindowContentScale(window, &scale, nullptr);
    return scale;
}

ScreenScale screenScale(GLFWwindow* window) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return ScreenScale::of(wantedScale(window), units, pixels);
}

class Application {
public:
    explicit Application(GLFWwindow* window)
        : window_(window), input_(window), editor_(glfwPostEmptyEvent), view_(editor_) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        ImGui::CreateContext();
        ImGui_ImplGlfw_InitForOpenGL(window, false);
        renderer_.emplace();
        editor_.upload = Renderer::upload;
        restoreSize();
        glfwShowWindow(window);
    }

    ~Application() {
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }

    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;

    void run(const std::string& game) {
        if (!game.empty()) editor_.open(toPath(game));
        double nextDiskCheck = 0;
        while (!editor_.hasQuit()) {
            if (editor_.task.isRunning()) {
                glfwWaitEventsTimeout(kSecondsBetweenBusyFrames);
                input_.wake();
            } else if (input_.needsFrame()) {
                glfwPollEvents();
            } else {
                glfwWaitEventsTimeout(secondsUntilRequestedFrame(kSecondsBetweenDiskChecks));
            }
            if (takeDueFrameRequest()) input_.wake();
            if (glfwGetTime() >= nextDiskCheck) {
                if (view_.checkDisk()) input_.wake();
                nextDiskCheck = glfwGetTime() + kSecondsBetweenDiskChecks;
            }
            if (input_.needsFrame()) drawFrame();
        }
        rememberSize();
    }

private:
    void restoreSize() {
        sizeScale_ = screenScale(window_).layout;
        int width = static_cast<int>(static_cast<float>(editor_.settings.width) * sizeScale_);
        int height = static_cast<int>(static_cast<float>(editor_.settings.height) * sizeScale_);
        if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
            int mostWidth = 0;
            int mostHeight = 0;
            glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &mostWidth, &mostHeight);
            if (mostWidth > 0) width = std::min(width, mostWidth);
            if (mostHeight > 0) height = std::min(height, mostHeight);
        }
        glfwSetWindowSize(window_, width, height);
        glfwSetWindowSizeLimits(window_, 800, 500, GLFW_DONT_CARE, GLFW_DONT_CARE);
    }

    void rememberSize() {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        editor_.settings.width = static_cast<int>(size.x / sizeScale_);
        editor_.settings.height = static_cast<int>(size.y / sizeScale_);
        editor_.saveSettings();
    }

    void drawFrame() {
        const ScreenScale screen = screenScale(window_);
        const Look look{screen.layout * static_cast<float>(editor_.settings.zoomPercent) / 100,
                        editor_.settings.darkTheme, screen.pixelsPerUnit};
        if (std::exchange(look_, look) != look) {
            applyLook(look);
            renderer_->takeFonts();
            input_.wake();
        }
        ImGui_ImplGlfw_NewFrame();
        const bool isBusy = editor_.task.isRunning();
        input_.feed(isBusy, isBusy && !view_.hasBeenBusyForLong(), editor_.task.progress().canCancel);
        ImGui::NewFrame();
        if (!editor_.task.isRunning() && glfwWindowShouldClose(window_)) {
            glfwSetWindowShouldClose(window_, GLFW_FALSE);
            editor_.quit();
        }
        if (!input_.droppedFiles.empty() && !editor_.task.isRunning())
            view_.takeDropped(std::exchange(input_.droppedFiles, {}));
        view_.draw();
        ImGui::Render();
        Renderer::draw(*ImGui::GetDrawData());
        glfwSwapBuffers(window_);
        if (title_ != editor_.title()) glfwSetWindowTitle(window_, (title_ = editor_.title()).c_str());
    }

    GLFWwindow* window_;
    InputQueue input_;
    Editor editor_;
    MainWindow view_;
    std::optional<Renderer> renderer_;
    Look look_{0};
    /// The size is stored by the scale that it was restored by. Wayland tells a window's scale only once it is shown.
    float sizeScale_ = 1;
    std::string title_;
};

}  // namespace

int runApplication(const std::string& game) {
    GLFWwindow* window = nullptr;
    if (glfwInit()) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "lupatch");
        window = glfwCreateWindow(1280, 720, "lupatch", nullptr, nullptr);
    }
    int code = 0;
    try {
        const char* cause = nullptr;
        if (!window) {
            glfwGetError(&cause);
            fail(
                "no window can be opened: there is no display, or it has no OpenGL ({}).\nThe command line needs "
                "neither: try 'lupatch --help'",
                cause ? cause : "no cause given");
        }
        Application(window).run(game);
    } catch (const std::exception& error) {
        tellWithoutWindow(fmt::format("error: {}", error.what()), true);
        code = 1;
    }
    glfwTerminate();
    return code;
}

}  // namespace lupatch::gui
