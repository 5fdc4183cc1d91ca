#version 450
// With PASS left undefined, nothing is compiled.
#if PASS == 1
out vec4 c;
void main() { c = vec4(1); }
#endif
