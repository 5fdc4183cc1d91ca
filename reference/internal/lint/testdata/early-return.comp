#version 450
layout(local_size_x = 64) in;
uniform uint count;

void meet() { barrier(); }

void main() {
    uint index = gl_GlobalInvocationID.x;
    meet();
    if (index >= count) return;
    meet();                             // MEM-6: only some invocations
}
