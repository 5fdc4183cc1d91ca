# Covers: masked draws into single layers of a multisample array, and a resolve of one into a level and a layer.
# Layer 1 gets sample 1 and layer 2 all its samples; layer 0 gets nothing.
# Leaves out: layered rendering, which scenes lack.
version: 1
about: A mask applies within the attached layer, and to no other.
rules: [SM-2, TR-6]
matrix:
  samples: [4, 8]
images:
  color: {format: rgba8, size: [4, 4], layers: 3, samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], layers: 3, samples: ${samples}, fill: 1}
  resolved: {format: rgba8, size: [8, 8], layers: 2, levels: 2}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw: &masked {program: mask, color: [{image: color, layer: 1}], depth: {image: depth, layer: 2}, uniforms: {mask: 2}, vertices: {count: 3}, state: {depth_test: less}}
  - draw: {<<: *masked, color: [{image: color, layer: 2}], depth: {image: depth, layer: 1}, uniforms: {mask: 0xFF}}
  - resolve: {from: {image: color, layer: 2}, to: {image: resolved, level: 1, layer: 1}}
checks:
  - {image: color, layer: 0, equals: 0}
  - {image: color, layer: 1, sample: 0, equals: 0}
  - {image: color, layer: 1, sample: 1, equals: 1}
  - {image: depth, layer: 2, sample: 0, equals: 1}
  - {image: depth, layer: 2, sample: 1, equals: 0.5}
  - {image: resolved, level: 1, layer: 0, equals: 0}
  - {image: resolved, level: 1, layer: 1, equals: 1}
