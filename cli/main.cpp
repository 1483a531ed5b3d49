#include <iostream>

#include <cstdlib>
#include "command.h"
#include "platform/process.h"

int main(int argc, char** argv) {
    const lupatch::ProcessSetup setup = lupatch::setUpProcess(argc, argv);
    lupatch::cli::Console console(std::cout, std::cerr, setup.outIsTerminal, setup.errIsTerminal);
    const int code = lupatch::cli::run(setup.arguments, console);
    std::cout.flush();
    std::_Exit(code);
}
