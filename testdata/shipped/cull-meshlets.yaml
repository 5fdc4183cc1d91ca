version: 1
about: Meshlets that pass a cone test append a command that holds its own slot, where a second buffer has the meshlet's id.
# The mistake: the id goes to the meshlet's own index and not to the slot, so the draw reads the ids of others.
matrix:
  twin: [{name: sound, place: slot}, {name: mistaken, place: id}]
buffers:
  commands: {length: 256}
  ids: {length: 64}
  count: {length: 1}
images:
  color: {format: rgba8, size: [64, 64]}
programs:
  cull:
    compute: |
      #version 450
      layout(local_size_x = 16) in;
      layout(std430) writeonly buffer Commands { uvec4 commands[]; };
      layout(std430) writeonly buffer Ids { uint ids[]; };
      layout(std430) buffer Count { uint count; };
      shared uint kept, first;
      void main() {
          uint id = gl_GlobalInvocationID.x;
          vec3 axis = normalize(vec3(vec2(id % 8u, id / 8u) - 3.5, 2.0));
          bool keep = dot(axis, vec3(0, 0, 1)) > 0.5;
          if (gl_LocalInvocationIndex == 0u) kept = 0u;
          barrier();
          uint slot;
          if (keep) slot = atomicAdd(kept, 1u);
          barrier();
          if (gl_LocalInvocationIndex == 0u) first = atomicAdd(count, kept);
          barrier();
          slot += first;
          if (keep) {
              commands[slot] = uvec4(6, 1, id * 6u, slot);
              ids[${twin.place}] = id;
          }
      }
  show:
    vertex: |
      #version 450
      #include "glsl/camera.glsl"
      in uint id;
      flat out vec3 tint;
      void main() {
          int meshlet = gl_VertexID / 6;
          tint = vec3(id % 8u, id / 8u, 7) / 7.0;
          gl_Position = vec4((vec2(meshlet % 8, meshlet / 8) + QUAD[gl_VertexID % 6]) / 4.0 - 1.0, 0, 1);
      }
    fragment: |
      #version 450
      flat in vec3 tint;
      out vec4 color;
      void main() { color = vec4(tint, 1.0); }
steps:
  - dispatch: {program: cull, groups: [4, 1, 1], bind: {Commands: commands, Ids: ids, Count: count}}
  - barrier: [command, vertex_attrib_array]
  - draw: {program: show, color: [color], attributes: {id: {buffer: ids, components: 1, divisor: 1}}, indirect: {commands: commands, count: count, max: 64}}
checks:
  - {buffer: commands, unordered: {record: 4, count: count}}
  - {buffer: ids, ignore: true}
  # The cone keeps x² + y² < 12, which is 8 cells in each quadrant.
  - {buffer: count, equals: 32}
