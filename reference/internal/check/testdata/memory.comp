#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
const uint early = gl_WorkGroupSize.x;              // error: only after
layout(local_size_x = 8, local_size_y = 2) in;
layout(local_size_x = 4) in;                        // error: differs from the earlier
shared uint sums[gl_WorkGroupSize.x * gl_WorkGroupSize.y];
shared uint zeroed = 0u;                            // error: cannot have an initializer
buffer Data { uint total; writeonly uint sink; readonly uint source; };
layout(r32ui) coherent uniform uimage2D counts;
layout(rgba8ui) uniform uimage2D colors;
layout(rgba8) readonly uniform image3D volume;
writeonly uniform image2DArray layers;
uniform sampler2D map;
uint peek(uimage2D image) { return 0u; }
void poke(layout(r32ui) uimage2D image) {}          // error: does not apply to this parameter

coherent shared int counted;                        // error: `coherent` does not apply to a shared variable

void main() {
    uint n = atomicAdd(total, 1) + atomicMax(sums[15], source) + imageAtomicOr(counts, ivec2(0), 1);
    imageStore(layers, imageSize(layers), imageLoad(volume, ivec3(0)) + textureGather(map, vec2(0), 3));
    sink = subgroupBroadcast(n, 1) + subgroupClusteredAdd(n, 4) + gl_SubgroupID;
    sink = unpackUint2x32(ballotARB(n > 0u) & gl_SubGroupLtMaskARB | 1ul << n).y;

    n = sink;                                       // error: `sink` is writeonly
    sink++;                                         // error: writeonly
    source = n;                                     // error: read-only
    atomicAdd(n, 1u);                               // error: needs a buffer variable or a shared variable
    imageStore(volume, ivec3(0), vec4(0));          // error: rule out imageStore
    imageLoad(layers, ivec3(0));                    // error: rule out imageLoad
    imageAtomicAdd(colors, ivec2(0), 1u);           // error: one channel of 32 bits
    peek(counts);                                   // error: every memory qualifier
    textureOffset(map, vec2(0), ivec2(n));          // error: must be a constant expression
    textureGather(map, vec2(0), 4);                 // error: 0, 1, 2 or 3
    texture2D(map, vec2(0));                        // error: write `texture`
    subgroupBroadcast(n, n);                        // error: must be a constant expression
    subgroupClusteredAdd(n, 3);                     // error: power of two
    subgroupAdd(n);                                 // error: GL_KHR_shader_subgroup_arithmetic
    n = ballotARB(true);                            // error: cannot convert uint64_t to uint
}
