#version 450
#extension GL_ARB_bindless_texture : require
#extension GL_NV_gpu_shader5 : require
layout(bindless_sampler) uniform;
layout(bound_sampler) uniform;                              // error: contradicts
struct Material { sampler2D albedo; layout(r32ui) uimage2D counts; f16vec2 scale; uint8_t flags; };
layout(std430) readonly buffer Materials { Material materials[]; };
struct Counted { atomic_uint counter; }; Counted counted;   // error: must be a uniform or a parameter
flat in sampler2D passed;
in sampler2D blurred;                                       // error: must be `flat`
sampler2D pick(bool first, uint64_t handle) { return first ? passed : sampler2D(handle); }

void main() {
    Material m = materials[0];
    m.albedo = pick(m.flags + 1 > 2, packUint2x32(uvec2(m.albedo)));
    vec4 color = texture(m.albedo, m.scale);
    imageAtomicAdd(materials[1].counts, ivec2(0), 1u);
    m.albedo = uvec2(0);                                    // error: cannot convert uvec2 to sampler2D
    m.albedo = sampler2D(1.0);                              // error: is made from a uvec2 or a uint64_t
    m.flags = 1u;                                           // error: cannot convert uint to uint8_t
    vec4 *pointer;                                          // unsupported: pointers
}
