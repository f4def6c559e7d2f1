#include "tool.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char **argv) {
#ifdef _WIN32
    /* Text mode would alter UTF-16 on its way in. */
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    const tool_streams streams = {stdin, stdout, stderr};
    const size_t count = argc > 1 ? (size_t)argc - 1 : 0;
    return tool_run(count, (const char *const *)argv + 1, &streams);
}
