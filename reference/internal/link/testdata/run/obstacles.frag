#version 450
#extension GL_ARB_bindless_texture : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_clock : require
#extension GL_ARB_shader_stencil_export : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
// A run is refused for what main can reach, and not for what is only declared.
const double pi = 3.14159lf;
const float tau = float(2 * pi);
double scratch = pi;
uniform dmat3 turn;
uniform uint64_t address;
uniform sampler2D map;
flat in dvec2 position;
layout(std430) buffer Mixed { dvec3 far; sampler2D handle; float near; };
layout(std430) buffer Packed { int16_t low; float after; };
subroutine void Effect();
subroutine uniform Effect effect;
subroutine(Effect) void glow() { gl_FragStencilRefARB = 1; }
float precisely() { return float(turn[0].x * pi); }
vec4 look(sampler2D s) { return texture(s, vec2(0)); }
float early = float(scratch);                                   // unsupported: doubles
out vec4 color;

void main() {
    float sizes[int(pi)];
    const double unused = pi;
    color = look(map) * near * sizes.length();
    color.x = tau;                                              // unsupported: doubles
    color.x = float(far.x);                                     // unsupported: doubles
    color.x = after;                                            // unsupported: numbers of 8 and 16 bits
    color.x = float(uint(address));                             // unsupported: 64-bit integers as
    color.x = uint(max(1ul, uint(near)));                       // unsupported: `max` on 64-bit integers
    color.xy = uvec2(u64vec2(near));                            // unsupported: vectors of 64-bit integers
    color = look(handle);                                       // unsupported: bindless
    color = look(sampler2D(uvec2(1)));                          // unsupported: bindless
    color.xy = clock2x32ARB();                                  // unsupported: GL_ARB_shader_clock
    color.x = gl_Layer;                                         // unsupported: layers
    color.x = gl_MaxPatchVertices;                              // unsupported: the constant
    color = textureOffset(map, vec2(0), ivec2(0, 8));           // unsupported: texel offsets
    effect();                                                   // unsupported: subroutines
}
