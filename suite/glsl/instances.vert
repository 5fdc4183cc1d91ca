#version 450
// Every triangle covers the whole target, and its value is the number of its instance.
#include "cover.glsl"
flat out int value;

void main() {
    value = gl_InstanceID;
    gl_Position = coverTarget(gl_VertexID % 3, 0.5);
}
