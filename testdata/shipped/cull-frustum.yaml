version: 1
about: Spheres in the frustum append a command each, and a counted multi-draw shows them.
# The mistake: the barrier names how the commands were written, and not how they are read.
matrix:
  twin: [{name: sound, bit: command}, {name: mistaken, bit: shader_storage}]
buffers:
  spheres: {type: float, length: 256, random: {seed: 5, min: -4, max: 4}}
  commands: {length: 256}
  count: {length: 1}
images:
  color: {format: rgba8, size: [64, 64]}
  depth: {format: depth32f, size: [64, 64], fill: 1}
programs:
  cull:
    compute: |
      #version 450
      #include "glsl/camera.glsl"
      layout(local_size_x = 32) in;
      layout(std430) readonly buffer Spheres { vec4 spheres[]; };
      layout(std430) writeonly buffer Commands { uvec4 commands[]; };
      layout(std430) buffer Count { uint count; };
      void main() {
          uint id = gl_GlobalInvocationID.x;
          mat4 rows = transpose(projection() * view());
          for (int i = 0; i < 6; i++) {
              vec4 plane = rows[3] + (i % 2 == 0 ? rows[i / 2] : -rows[i / 2]);
              if (dot(plane, vec4(spheres[id].xyz, 1.0)) < -0.3 * length(plane.xyz)) return;
          }
          commands[atomicAdd(count, 1u)] = uvec4(6, 1, 0, id);
      }
  show:
    vertex: |
      #version 450
      #include "glsl/camera.glsl"
      in vec4 sphere;
      out vec2 offset;
      flat out vec3 tint;
      void main() {
          offset = QUAD[gl_VertexID] * 2.0 - 1.0;
          tint = sphere.xyw / 8.0 + 0.5;
          gl_Position = projection() * (view() * vec4(sphere.xyz, 1.0) + vec4(0.3 * offset, 0, 0));
      }
    fragment: |
      #version 450
      in vec2 offset;
      flat in vec3 tint;
      out vec4 color;
      void main() {
          float height = 1.0 - dot(offset, offset);
          if (height < 0.0) discard;
          color = vec4(tint * sqrt(height), 1.0);
      }
steps:
  - dispatch: {program: cull, groups: [2, 1, 1], bind: {Spheres: spheres, Commands: commands, Count: count}}
  - barrier: ${twin.bit}
  - draw:
      program: show
      color: [color]
      depth: depth
      attributes: {sphere: {buffer: spheres, components: 4, divisor: 1}}
      indirect: {commands: commands, count: count, max: 64}
      state: {depth_test: less}
checks:
  - {buffer: commands, unordered: {record: 4, count: count}}
