# Covers: shaders that use one draw parameter alone, by its ARB name and its 4.60 name,
# directly or to index a uniform array. Drivers pass only the parameters that are used.
# Leaves out: gl_PrimitiveID (topologies).
version: 1
about: Each draw parameter is right without the others.
rules: [IC-7, IC-8]
matrix:
  version:
    - {name: 450, suffix: ARB, extension: "#extension GL_ARB_shader_draw_parameters : require"}
    - {name: 460, suffix: "", extension: ""}
  call:
    - {name: arrays, indices: , indexed: 0}
    - {name: elements, indices: indices, indexed: 1}
  uses: # records 0 to 4 draw two instances each; record n starts at vertex 3n and has the base instance n + 1
    - {name: draw-id, value: "gl_DrawID${version.suffix}", sum: 20} # 2 * (0 + 1 + 2 + 3 + 4)
    - {name: draw-id-as-index, value: "table[gl_DrawID${version.suffix}]", sum: 22222} # 2 * 11111
    - {name: base-instance, value: "gl_BaseInstance${version.suffix}", sum: 30} # 2 * (1 + 2 + 3 + 4 + 5)
    - {name: base-vertex, value: "gl_BaseVertex${version.suffix}", sum: ${60 * call.indexed}} # 2 * (0 + 3 + 6 + 9 + 12)
    - {name: instance-id, value: gl_InstanceID, sum: 5} # 5 * (0 + 1)
    - {name: vertex-id, value: gl_VertexID, sum: 80} # 2 * (2 + 5 + 8 + 11 + 14)
buffers:
  commands: {length: 30}
  count: {data: 5}
  indices: {type: ubyte, data: [0, 1, 2]}
  totals: {type: int, length: 2}
programs:
  records: {compute: ../glsl/records.comp}
  total:
    fragment: ../glsl/total.frag
    vertex: |
      #version ${version.name}
      ${version.extension}
      #include "../glsl/cover.glsl"
      uniform int table[6] = int[](1, 10, 100, 1000, 10000, 100000);
      flat out int value;

      void main() {
          value = ${uses.value};
          gl_Position = coverTarget(gl_VertexID % 3, 0.5);
      }
steps:
  - dispatch: {program: records, groups: 1, uniforms: {records: 6, words: ${4 + call.indexed}, instances: 2}, bind: {Commands: commands}}
  - barrier: command
  - draw: {program: total, size: [1, 1], bind: {Totals: totals}, indices: ${call.indices}, indirect: {commands: commands, count: count, max: 6}}
checks:
  - {buffer: totals, equals: [10, ${uses.sum}]} # 5 * 2 triangles
