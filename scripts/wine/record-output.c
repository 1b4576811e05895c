/* Usage: record-output FILE COMMAND_LINE
 *
 * Runs a program with this console as its input, and copies its output to FILE. Wine's console shows
 * escape sequences as text, so the picture has to be read by a real terminal. */

#include <stdio.h>
#include <windows.h>

/* Rust takes a pipe with a name like this for a terminal. */
static const char PIPE_NAME[] = "\\\\.\\pipe\\msys-1-pty0-to-master";

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[1], "ab") : NULL;
    if (file == NULL) {
        return 2;
    }

    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE reader = CreateNamedPipeA(PIPE_NAME, PIPE_ACCESS_DUPLEX, 0, 1, 1 << 16, 1 << 16, 0, NULL);
    HANDLE writer =
        CreateFileA(PIPE_NAME, GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
    STARTUPINFOA streams = {
        .cb = sizeof streams,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = writer,
        .hStdError = writer,
    };
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, arguments[2], NULL, NULL, TRUE, 0, NULL, NULL, &streams, &child)) {
        return 2;
    }
    CloseHandle(writer);
    /* Only now, since the program would inherit this. */
    SetConsoleCtrlHandler(NULL, TRUE);

    char bytes[4096];
    DWORD length;
    while (ReadFile(reader, bytes, sizeof bytes, &length, NULL)) {
        fwrite(bytes, 1, length, file);
        fflush(file);
    }

    DWORD status = 2;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    fprintf(file, "\r\nexit status %lu\r\n", status);
    return (int)status;
}
