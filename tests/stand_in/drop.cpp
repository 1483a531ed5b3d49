// Drops a file on a window as a file manager does, by the XDND protocol. Usage: lupatch-drop WINDOW X Y FILE
#include <X11/Xlib.h>

#include <array>
#include <string>

namespace {

void send(Display* display, Window target, const char* type, const std::array<long, 5>& data) {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = target;
    event.xclient.message_type = XInternAtom(display, type, False);
    event.xclient.format = 32;
    for (size_t i = 0; i < data.size(); ++i) event.xclient.data.l[i] = data[i];
    XSendEvent(display, target, False, NoEventMask, &event);
}

void answer(Display* display, const XSelectionRequestEvent& request, const std::string& text) {
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    XEvent event{};
    event.xselection = {
        SelectionNotify,  0,           True, display, request.requestor, request.selection, request.target,
        request.property, request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
}

}  // namespace

int main(int argc, char** argv) {
    Display* display = argc == 5 ? XOpenDisplay(nullptr) : nullptr;
    if (!display) return 2;
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const Window target = std::stoul(argv[1]);
    const Window own = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const auto source = static_cast<long>(own);
    XSetSelectionOwner(display, atom("XdndSelection"), own, CurrentTime);
    send(display, target, "XdndEnter", {source, 5L << 24, static_cast<long>(atom("text/uri-list"))});
    send(display, target, "XdndPosition",
         {source, 0, std::stol(argv[2]) << 16 | std::stol(argv[3]), CurrentTime,
          static_cast<long>(atom("XdndActionCopy"))});
    send(display, target, "XdndDrop", {source, 0, CurrentTime});
    for (XEvent event{}; event.type != ClientMessage || event.xclient.message_type != atom("XdndFinished");) {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest)
            answer(display, event.xselectionrequest, std::string("file://") + argv[4] + "\r\n");
    }
    XCloseDisplay(display);
}
