# Covers: order along strips and fans, and along instances of a direct draw. Every
# other triangle of the strip and the fan folds back over the one before it.
# Leaves out: points (points), lines, whose pixels are partly free (RAS-9), and patches, which scenes cannot draw.
version: 1
about: Triangles take the lock in the order in which they are assembled.
rules: [IL-2, IL-4, RAS-5]
matrix:
  shape:
    - {name: strip, topology: triangle_strip, count: 66, instances: 1, corner: gl_VertexID % 3, layer: gl_VertexID - 1}
    - {name: fan, topology: triangle_fan, count: 66, instances: 1, corner: "gl_VertexID == 0 ? 0 : 1 + gl_VertexID % 2", layer: gl_VertexID - 1}
    - {name: instances, topology: triangles, count: 3, instances: 64, corner: gl_VertexID, layer: gl_InstanceID + 1}
  mode: [pixel, sample]
  samples: [1, 4]
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    fragment: ../glsl/ledger.frag
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      flat out uint layer;

      void main() {
          layer = uint(${shape.layer});
          gl_Position = coverTarget(${shape.corner}, 0.5);
      }
steps:
  - draw:
      program: sign
      size: [4, 4]
      samples: ${samples}
      topology: ${shape.topology}
      vertices: {count: ${shape.count}, instances: ${shape.instances}}
      bind: {ledger: ledger}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
