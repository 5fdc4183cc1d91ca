version: 1
about: Races, ranges and undefined values within one dispatch of two workgroups.
matrix:
  twin:
    # Shared memory and barrier()
    - {name: sound exchange, code: "s[l] = g; barrier(); cells[g] = s[15u - l];"}
    - {name: MEM-6 exchange without a barrier, code: "s[l] = g; cells[g] = s[15u - l];"}
    - {name: MEM-6 exchange with a memory barrier alone, code: "s[l] = g; memoryBarrierShared(); cells[g] = s[15u - l];"}
    - {name: sound scan, code: "s[l] = g; barrier(); for (uint d = 1u; d < 16u; d *= 2u) { uint v = l >= d ? s[l - d] : 0u; barrier(); s[l] += v; barrier(); } cells[g] = s[l];"}
    - {name: MEM-6 scan with one barrier, code: "s[l] = g; barrier(); for (uint d = 1u; d < 16u; d *= 2u) { if (l >= d) s[l] += s[l - d]; barrier(); } cells[g] = s[l];"}
    - {name: sound tree reduction, code: "s[l] = g; barrier(); for (uint d = 8u; d > 0u; d /= 2u) { if (l < d) s[l] += s[l + d]; barrier(); } if (l == 0u) cells[g] = s[0];"}
    - {name: MEM-6 reuse without a barrier, code: "s[l] = g; barrier(); uint v = s[15u - l]; s[l] = v + 1u; barrier(); cells[g] = s[l];"}
    - {name: sound shared counter, code: "if (l == 0u) s[0] = 0u; barrier(); atomicAdd(s[0], l); barrier(); cells[g] = s[0];"}
    - {name: sound counter zeroed by all, code: "s[0] = 0u; barrier(); atomicAdd(s[0], l); barrier(); cells[g] = s[0];"}
    - {name: MEM-6 counter never zeroed, code: "atomicAdd(s[0], l); barrier(); cells[g] = s[0];"}
    - {name: MEM-6 counter zeroed without a barrier, code: "if (l == 0u) s[0] = 0u; atomicAdd(s[0], l); barrier(); cells[g] = s[0];"}
    - {name: MEM-6 counter read early, code: "if (l == 0u) s[0] = 0u; barrier(); atomicAdd(s[0], l); cells[g] = s[0];"}
    - {name: MEM-6 unwritten shared, code: "if (l < 15u) s[l] = g; barrier(); cells[g] = s[15u - l];"}
    - {name: MEM-6 shared of the other workgroup, code: "if (g < 16u) s[l] = g; barrier(); cells[g] = s[l];"}
    - {name: sound barrier for a whole workgroup, code: "if (gl_WorkGroupID.x == 1u) { s[l] = g; barrier(); cells[g] = s[l ^ 1u]; }"}
    - {name: sound return of a whole workgroup, code: "if (gl_WorkGroupID.x == 1u) return; barrier(); cells[g] = 1u;"}
    - {name: MEM-6 barrier in a branch, code: "if (l < 8u) barrier(); cells[g] = 1u;"}
    - {name: MEM-6 barrier in each arm, code: "if (l < 8u) { cells[g] = 1u; barrier(); } else { cells[g] = 2u; barrier(); }"}
    - {name: MEM-6 barrier in an uneven loop, code: "for (uint i = 0u; i <= l % 2u; i++) barrier(); cells[g] = 1u;"}
    # Buffers
    - {name: sound coherent exchange, code: "seen[g] = g; memoryBarrierBuffer(); barrier(); cells[g] = seen[g ^ 1u];"}
    - {name: sound exchange with a group barrier, code: "seen[g] = g; groupMemoryBarrier(); barrier(); cells[g] = seen[g ^ 1u];"}
    - {name: MEM-6 exchange without a memory barrier, code: "seen[g] = g; barrier(); cells[g] = seen[g ^ 1u];"}
    - {name: MEM-6 exchange without coherent, code: "cells[g] = g; memoryBarrierBuffer(); barrier(); seen[g] = cells[g ^ 1u];"}
    - {name: MEM-6 exchange across workgroups, code: "seen[g] = g; memoryBarrier(); barrier(); cells[g] = seen[g ^ 16u];"}
    - {name: sound own store, code: "cells[g] = g; cells[g] *= 2u;"}
    - {name: sound stores of one value, code: "cells[0] = 7u;"}
    - {name: MEM-6 stores of two values, code: "cells[0] = gl_WorkGroupID.x;"}
    - {name: MEM-6 plain count, code: "cells[0] += 1u;"}
    - {name: sound atomic count, code: "atomicAdd(cells[0], 1u); atomicMax(cells[1], g); atomicOr(cells[2], 1u << g);"}
    - {name: sound compare and swap, code: "uint now = 0u, guess; do { guess = now; now = atomicCompSwap(seen[0], guess, max(guess, g * 7u % 11u)); } while (now != guess);"}
    - {name: sound compare and swap after a plain look, code: "uint now = seen[0], guess; do { guess = now; now = atomicCompSwap(seen[0], guess, guess + g); } while (now != guess);"}
    - {name: sound first to arrive, code: "if (atomicExchange(seen[g % 4u], 1u) == 0u) atomicAdd(cells[0], 1u);"}
    - {name: MEM-6 waiting for another workgroup, code: "if (g == 16u) atomicExchange(seen[0], 1u); if (g == 0u) while (atomicAdd(seen[0], 0u) == 0u) {}"}
    - {name: MEM-6 waiting for an earlier workgroup, code: "if (g == 0u) atomicExchange(seen[0], 1u); if (g == 16u) while (atomicAdd(seen[0], 0u) == 0u) {}"}
    - {name: MEM-4 slot with no check, code: "cells[atomicAdd(seen[0], 1u)] = g;"}
    - {name: MEM-4 who came first, code: "atomicCompSwap(cells[0], 0u, g + 1u);"}
    - {name: MEM-4 atomics that do not commute, code: "if (g == 0u) atomicAdd(cells[0], 5u); if (g == 16u) atomicAnd(cells[0], 1u);"}
    # Ranges
    - {name: sound guarded store, code: "if (g + 1u < cells.length()) cells[g + 1u] = g;"}
    - {name: MEM-7 store past a buffer, code: "cells[g + 1u] = g;"}
    - {name: MEM-7 load before a buffer, code: "cells[g] = seen[int(g) - 1];"}
    - {name: MEM-7 atomic past a buffer, code: "atomicAdd(cells[g * 2u], 1u);"}
    - {name: MEM-7 past a shared array, code: "s[g] = g;"}
    - {name: sound local array, code: "uint a[3] = uint[](1u, 2u, 3u); cells[g] = a[g % 3u];"}
    - {name: MEM-7 past a local array, code: "uint a[3] = uint[](1u, 2u, 3u); cells[g] = a[g % 4u];"}
    - {name: MEM-7 past a vector, code: "cells[g] = uvec3(1, 2, 3)[g % 4u];"}
    - {name: sound load behind a condition, code: "cells[g] = g < 31u && seen[g + 1u] == 0u ? seen[g + 1u] : 0u;"}
    - {name: sound missing texel, code: "cells[g] = imageLoad(picture, ivec2(g, -1)).x; imageStore(picture, ivec2(g + 4u, 0), uvec4(g));"}
    # Values
    - {name: sound local on both paths, code: "uint v; if (l < 8u) v = 1u; else v = 2u; cells[g] = v;"}
    - {name: sound local used where it is set, code: "uint v; if (l < 8u) v = 1u; cells[g] = l < 8u ? v : 0u;"}
    - {name: sound undefined but unused, code: "uint v; uint w = v + 1u; cells[g] = g;"}
    - {name: VAL-1 local stored, code: "uint v; if (l < 8u) v = 1u; cells[g] = v;"}
    - {name: VAL-1 local summed, code: "uint v; for (uint i = 0u; i < 3u; i++) v += i; cells[g] = v;"}
    - {name: VAL-1 local in a branch, code: "uint v; if (v > 0u) cells[g] = 1u;"}
    - {name: VAL-1 local as an address, code: "uint v; cells[g] = seen[v & 1u];"}
    - {name: VAL-1 element of an array, code: "uint a[2]; a[0] = 1u; cells[g] = a[g % 2u];"}
    - {name: VAL-1 out parameter, code: "uint v = 1u; sometimes(l, v); cells[g] = v;"}
    - {name: sound shift, code: "cells[g] = 1u << g;"}
    - {name: sound shift not chosen, code: "cells[g] = mix(0u, 1u << (g + 1u), g < 31u);"}
    - {name: VAL-2 shift by 32, code: "cells[g] = 1u << (g + 1u);"}
    - {name: VAL-2 negative shift, code: "cells[g] = 8u >> (int(g) - 1);"}
    - {name: sound division, code: "cells[g] = 100u / (g + 1u) + floatBitsToUint(1.0 / float(g & 1u));"}
    - {name: VAL-2 division by zero, code: "cells[g] = 100u / g;"}
    - {name: sound remainder, code: "cells[g] = uint(int(g) % 5) + g * 0xF0000001u;"}
    - {name: NUM-8 remainder of a negative, code: "cells[g] = uint((int(g) - 1) % 5);"}
    - {name: NUM-8 remainder by zero, code: "cells[g] = 7u % g;"}
    - {name: sound negative float to int, code: "cells[g] = uint(int(float(g) - 2.0));"}
    - {name: NUM-8 negative float to uint, code: "cells[g] = uint(float(g) - 2.0);"}
    - {name: sound square root, code: "cells[g] = uint(sqrt(max(float(g) - 1.0, 0.0)) + 0.5);"}
    - {name: VAL-3 square root, code: "cells[g] = floatBitsToUint(sqrt(float(g) - 1.0));"}
    - {name: VAL-3 power, code: "cells[g] = floatBitsToUint(pow(float(g) - 1.0, 2.0));"}
    - {name: VAL-3 logarithm, code: "cells[g] = floatBitsToUint(log(float(g)));"}
    - {name: sound clamp, code: "cells[g] = clamp(5u, min(g, 9u), 9u);"}
    - {name: VAL-3 clamp, code: "cells[g] = clamp(5u, g, 9u);"}
    - {name: VAL-3 bit field, code: "cells[g] = bitfieldExtract(g, int(g), 2);"}
buffers:
  cells: {length: 32}
  seen: {length: 32}
images:
  picture: {format: r32ui, size: [4, 4]}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 16) in;
      layout(std430) buffer Cells { uint cells[]; };
      layout(std430) coherent buffer Seen { uint seen[]; };
      layout(r32ui) uniform uimage2D picture;
      shared uint s[16];

      void sometimes(uint l, out uint v) { if (l < 8u) v = 2u; }

      void main() {
          uint l = gl_LocalInvocationIndex, g = gl_GlobalInvocationID.x;
          ${twin.code}
      }
steps:
  - dispatch: {program: main, groups: [2], bind: {Cells: cells, Seen: seen, picture: picture}}
