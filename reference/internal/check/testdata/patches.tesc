#version 450
layout(vertices = 4) out;
in vec2 uv[];
out vec2 passed[];
patch out Patch { float area; };
float sized[uv.length() == gl_MaxPatchVertices && passed.length() == 4 ? 1 : -1];
in float few[3];                                    // error: 3 elements, but there are 32 vertices
out float many[5];                                  // error: 5 elements, but there are 4 vertices
patch in float wrongWay;                            // error: applies only to
layout(triangles) in;                               // error: does not apply to a tessellation control shader
void wait() { barrier(); }                          // error: only in main

void main() {
    passed[gl_InvocationID] = uv[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position;
    passed[0] = vec2(0);                            // error: only with the index gl_InvocationID
    barrier();
    if (gl_InvocationID == 0) barrier();            // error: inside flow control
    area = gl_TessLevelOuter[3] = passed[1].x;
    gl_TessLevelInner[2] = 1.0;                     // error: out of range
}
