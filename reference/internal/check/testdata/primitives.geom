#version 450
in vec3 normals[];
int early = normals.length();                       // error: has no length until
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 3) out;
float sized[normals.length() == 3 && gl_in.length() == 3 ? 1 : -1];
in float single;                                    // error: must be an array
in float four[4];                                   // error: 4 elements, but there are 3 vertices
layout(lines) in;                                   // error: differs from the earlier triangles
layout(max_vertices = 4) out;                       // error: differs from the earlier 3
layout(line_strip) in;                              // error: does not apply
invariant in float steady[];                        // error: only outputs can be invariant
buffer Many { int i; } many[];                      // error: array of buffer blocks needs a size
patch out float shared_;                            // error: applies only to
out gl_PerVertex { vec4 gl_Position; };

layout(xfb_buffer = 1, xfb_stride = 32) out;
layout(xfb_offset = 0) out Captured { float a; double b; };
layout(xfb_offset = 16) out vec4 fits;
layout(xfb_offset = 12) out float inside;           // error: overlaps the one at
layout(xfb_buffer = 2, xfb_offset = 4) out double d;// error: multiple of 8
layout(xfb_stride = 16) out float other;            // error: differs from the earlier 32
layout(xfb_buffer = 4) out;                         // error: only 4 transform feedback buffers
layout(stream = 0) out B { layout(stream = 1) int i; }; // error: must have the stream

void main() {
    gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_Layer = gl_ViewportIndex = gl_PrimitiveIDIn;
    gl_PointSize = 1.0;                             // error: not a member of the redeclared
    gl_Position = gl_in[3].gl_Position;             // error: out of range
    EmitStreamVertex(gl_InvocationID);              // error: `EmitStreamVertex` must be a constant
    EndStreamPrimitive(1);                          // error: only a shader that emits points
    EmitVertex();
}
