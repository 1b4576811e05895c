/* Rust's library takes its random numbers from this function of Windows 10, which Wine 8.0 lacks.
 * It goes into the Wine that the checks use, and into no release file. */

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
    return RtlGenRandom(buffer, (ULONG)length);
}
