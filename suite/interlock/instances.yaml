# Covers: order across the instances of a draw and the records of a multi-draw.
# Layers count through triangles, then instances, then records.
# Leaves out: records that a shader wrote (combined/frame).
version: 1
about: Instances and sub-draws take the lock in index order.
rules: [IL-4]
matrix:
  split:
    - {name: instances, records: 1, instances: 60, triangles: 1}
    - {name: records, records: 60, instances: 1, triangles: 1}
    - {name: both, records: 5, instances: 4, triangles: 3}
  call:
    - {name: arrays, indices: , count: , base_vertex: []}
    - {name: counted-arrays, indices: , count: count, base_vertex: []}
    - {name: counted-elements, indices: indices, count: count, base_vertex: 0}
  mode: [pixel, sample]
  samples: [1, 4]
buffers:
  commands: {length: 300, fill: [${3 * split.triangles}, ${split.instances}, 0, ${call.base_vertex}, 0]}
  count: {data: ${split.records}}
  indices: {type: ushort, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    fragment: ../glsl/ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
    vertex: |
      #version 450
      #extension GL_ARB_shader_draw_parameters : require
      #include "../glsl/cover.glsl"
      flat out uint layer;

      void main() {
          layer = uint((gl_DrawIDARB * ${split.instances} + gl_InstanceID) * ${split.triangles} + gl_VertexID / 3 + 1);
          gl_Position = coverTarget(gl_VertexID % 3, 0.5);
      }
steps:
  - draw:
      program: sign
      size: [4, 4]
      samples: ${samples}
      indices: ${call.indices}
      indirect: {commands: commands, count: ${call.count}, max: ${split.records}}
      bind: {ledger: ledger}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${60 * 1000 + 60}}
control: {defines: {INTERLOCK_NONE: 1}}
