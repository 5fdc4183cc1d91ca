# Covers: the order of records and of their instances, seen through the depth test. Each
# layer is nearer than the one before, so all pass and count in the stencil only in order.
# Leaves out: order under a lock (interlock/instances).
version: 1
about: Records reach the framebuffer in order, and the instances of each in turn.
rules: [IC-1, IL-4]
matrix:
  call:
    - {name: arrays, indices: , words: 4}
    - {name: elements, indices: indices, words: 5}
  split:
    - {name: 2x1, records: 2, instances: 1}
    - {name: 7x5, records: 7, instances: 5}
    - {name: 250x1, records: 250, instances: 1}
  samples: [1, 4]
buffers:
  commands: {length: ${5 * split.records + 5}}
  count: {data: ${split.records}}
  indices: {type: ushort, data: [0, 1, 2]}
images:
  last: {format: r16f, size: [4, 4], samples: ${samples}}
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
programs:
  records: {compute: ../glsl/records.comp}
  stack:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      uniform int instances, layers;
      flat out float layer;

      void main() {
          layer = float(gl_VertexID / 3 * instances + gl_InstanceID + 1);
          gl_Position = coverTarget(gl_VertexID % 3, 0.25 + (float(layers) - layer) / 512.0);
      }
    fragment: |
      #version 450
      flat in float layer;
      out float last;

      void main() { last = layer; }
steps:
  - dispatch: {program: records, groups: 1, uniforms: {records: ${split.records + 1}, words: ${call.words}, instances: ${split.instances}}, bind: {Commands: commands}}
  - barrier: command
  - draw:
      program: stack
      color: last
      depth: depth
      state: {depth_test: less, stencil: {pass: incr}}
      uniforms: {instances: ${split.instances}, layers: &layers ${split.records * split.instances}}
      indices: ${call.indices}
      indirect: {commands: commands, count: count, max: ${split.records + 1}}
checks:
  - {image: last, equals: *layers}
  - {image: depth, equals: [0.25, *layers]}
