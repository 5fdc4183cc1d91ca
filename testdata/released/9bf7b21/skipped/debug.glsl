#include "common.glsl"
void markForDebugging() { total = 0u; }
