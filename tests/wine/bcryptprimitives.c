// Rust's standard library gets its random numbers from this library, which Debian's Wine 8.0 lacks.
// This stands in for it in the tests' own Wine prefix, and is never shipped.

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
