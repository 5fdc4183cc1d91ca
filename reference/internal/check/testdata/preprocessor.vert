#version 420 core
#define JOIN(a, b) a ## b
#define SQUARE(x) ((x) * \
    (x))
#define SELF SELF
#define EMPTY
#define TEN 10
#if !defined(JOIN) || __VERSION__ != 420 || GL_core_profile != 1 || (0 && 1 / 1) || 1 + 2 * 3 != 7
#error skipped: é
#elif defined GL_ARB_gpu_shader5
const int SELF = SQUARE(SQUARE(JOIN(T, EN))) EMPTY;
#else
#error skipped
#endif
float exact[SELF == 10000 && __LINE__ == 15 ? 1 : -1];

#error stop here            // error: #error stop here
#define SQUARE(y) y         // error: already defined differently
#define GL_MINE 1           // error: is reserved
#define BAD(a, a) a         // error: distinct parameter names
#version 420                // error: must come before everything else
#include_next <file>        // error: is not a directive
#endif                      // error: has no #if
#extension all : require    // error: takes only warn and disable
int few = JOIN(1);          // error: takes 2 arguments, not 1
int deep = SQUARE(missing); // error: `missing` is not declared
void main() {}
