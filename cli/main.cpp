#include <iostream>

#include "command.h"
#include "platform/process.h"

int main(int argc, char** argv) {
    const lupatch::ProcessSetup setup = lupatch::setUpProcess(argc, argv);
    lupatch::cli::Console console(std::cout, std::cerr, setup.outIsTerminal, setup.errIsTerminal);
    return lupatch::cli::run(setup.arguments, console);
}
