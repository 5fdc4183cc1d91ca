#include <group.glsl>
void main() {}
