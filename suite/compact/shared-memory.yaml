# Covers: shared variables of several types that fill nearly all of the 32 KiB that every driver has, in two
# workgroups. Each invocation writes its share of them, and after a barrier checks that of its mirror image.
# Leaves out: sizes past 32 KiB.
version: 1
about: Shared variables overlap neither each other nor those of another workgroup.
rules: [MEM-5]
matrix:
  words: [64, 7680]
buffers:
  right: {length: 1}
programs:
  fill:
    compute: |
      #version 450
      layout(local_size_x = 32) in;
      layout(std430) buffer Right { uint right; };
      struct Entry { bool odd; uvec3 ids; };
      shared bool flags[32];
      shared uint words[${words}];
      shared Entry entries[32];
      shared uint count;

      void main() {
          uint id = gl_LocalInvocationIndex, other = 31u - id, mark = gl_WorkGroupID.x << 16;
          if (id == 0u) count = mark;
          flags[id] = id % 3u == 0u;
          entries[id] = Entry(id % 2u == 1u, mark + id + uvec3(0, 100, 200));
          for (uint i = id; i < ${words}u; i += 32u) words[i] = mark + i;
          barrier();
          atomicAdd(count, 1u);
          barrier();
          bool ok = count == mark + 32u && flags[other] == (other % 3u == 0u);
          ok = ok && entries[other] == Entry(other % 2u == 1u, mark + other + uvec3(0, 100, 200));
          for (uint i = other; i < ${words}u; i += 32u) ok = ok && words[i] == mark + i;
          atomicAdd(right, uint(ok));
      }
steps:
  - dispatch: {program: fill, groups: 2, bind: {Right: right}}
checks:
  - {buffer: right, equals: ${2 * 32}}
