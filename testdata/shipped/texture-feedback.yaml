version: 1
about: Virtual texturing notes which materials are on screen. One lane of each subgroup reports for all.
# The mistake: the elected lane may be a helper invocation, whose atomic does nothing.
matrix:
  twin: [{name: sound, helpers: "if (gl_HelperInvocation) return;"}, {name: mistaken, helpers: ""}]
buffers:
  seen: {length: 1}
images:
  color: {format: rgba8, size: [48, 48]}
programs:
  main:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(std430) buffer Seen { uint seen; };
      flat in vec4 tint;
      out vec4 color;
      void main() {
          color = tint;
          ${twin.helpers}
          uint materials = subgroupOr(1u << uint(dot(tint.rgb, vec3(1, 2, 4))));
          if (!subgroupElect()) return;
          atomicOr(seen, materials);
      }
steps:
  - draw: {program: main, color: [color], bind: {Seen: seen}, vertices: {count: 6, instances: 5}}
checks:
  # The tints are red 1, green 2, yellow 3, blue 4 and cyan 6.
  - {buffer: seen, equals: 0b1011110}
