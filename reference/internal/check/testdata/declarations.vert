#version 450
const int count = int(sqrt(16.0)) * ivec2(1, 2).y;
const vec2 corners[][2] = { { vec2(0), { 1, 0 } }, { vec2(1), vec2(2) }, };
uniform float weights[count];
uniform vec4 preset = vec4(corners[1][1], 0, 1);
float open[];
float reach() { return open[3]; }
float open[4];
layout(location = 1, component = 2) in vec2 uv;
layout(binding = 0, offset = 4) uniform atomic_uint hits;
layout(std140, row_major) uniform Camera { mat4 view; layout(offset = 128) vec3 eye; };
layout(std430) readonly buffer Points { uint total; vec4 at[]; } points[2];
out Surface { flat int id; vec3 normal; } surface;
out gl_PerVertex { vec4 gl_Position; };
invariant gl_Position;
precision highp float;

const float unset;                                  // error: needs a value
const float late = weights[0];                      // error: must be a constant expression
float none[0];                                      // error: greater than zero
float some[weights.length() / 2.0];                 // error: constant integer
float holes[2][];                                   // error: needs a size
vec3 few = { 1, 2 };                                // error: takes 3 values, not 2
float ragged[][] = { { 1, 2 }, { 3 } };             // error: takes 2 values, not 1
float cut[]; float far() { return cut[5]; } float cut[2]; // error: used with the index 5
void nothing;                                       // error: can be void
Unknown thing;                                      // error: `Unknown` is not a type
struct Twice { int a; float a; };                   // error: already a member
struct Outer { struct Inner { int a; } i; };        // error: cannot be defined inside
in bool flag;                                       // error: cannot have the type bool
out bool result;                                    // error: cannot hold booleans
flat in int index;                                  // error: does not apply to a vertex input
in float given = 1.0;                               // error: cannot have an initializer
in out float both;                                  // error: repeats or contradicts
shared float common_;                               // error: no `shared` variables
buffer float loose;                                 // error: member of a block
attribute vec4 old;                                 // error: not in the core profile
layout(location = 2, component = 3) in vec2 wide;   // error: does not fit in a location
layout(locaton = 2) in vec2 typo;                   // error: not a layout qualifier
layout(push_constant) uniform Push { int p; };      // unsupported: Vulkan GLSL
layout(binding = -1) uniform sampler2D below;       // error: cannot be negative
layout(binding = 1) uniform float bound;            // error: does not apply to a uniform of type float
layout(local_size_x = 1) in;                        // error: does not apply to a vertex shader
uniform atomic_uint unbound;                        // error: needs a binding
layout(binding = 0, offset = 2) uniform atomic_uint odd; // error: multiple of 4
uniform image2D shapeless;                          // error: needs a format
layout(r32ui) uniform image2D mismatched;           // error: does not suit
layout(std430) uniform Tight { int t; };            // error: only to buffer blocks
uniform Camera { int again; };                      // error: already declared
uniform Clash { float weights; };                   // error: already declared
uniform Opaque { sampler2D s; };                    // error: cannot hold the type sampler2D
layout(std140) uniform Skew { layout(offset = 4) vec4 s; }; // error: multiple of 16
layout(std140) uniform Back { vec4 p; layout(offset = 8) float q; }; // error: before the end
in Inputs { vec4 position; };                       // error: no such block

void main() {
    gl_Position = view * points[1].at[points[0].at.length() - 1] * weights[7];
    gl_Position.x = weights[8];                     // error: out of range
    gl_PointSize = 1.0;                             // error: not a member of the redeclared gl_PerVertex
    points[0].total = 1u;                           // error: read-only
    discard;                                        // error: only fragment shaders
    gl_Position.x = dFdx(uv.x);                     // error: does not exist in vertex shaders
}
