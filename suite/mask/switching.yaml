# Covers: what a driver may keep from one draw for the next: a compiled variant of the
# shader, or a mask. The same draw runs before and after a different one, and blends.
# Leaves out: bindings (indirect/leftovers).
version: 1
about: A draw's masks do not depend on the draw before it.
rules: [SM-2, SM-4, RAS-6]
matrix:
  main: # it adds 1 twice; `first` is the sum in samples 0 and 3, which 0xA6 lacks
    - {name: masked, program: mask, uniforms: {mask: 0xA6}, first: 0}
    - {name: plain, program: plain, uniforms: {}, first: 2}
  between:
    - {name: single-sample, samples: 1, state: {}, mask: 0, gets: 1}
    - {name: more-samples, samples: 8, state: {}, mask: 0x81, gets: 1}
    - {name: other-mask, samples: 4, state: {}, mask: 0x09, gets: 1}
    - {name: empty-mask, samples: 4, state: {}, mask: 0, gets: 0}
    - {name: api-mask, samples: 4, state: {sample_mask: 1}, mask: 0xFF, gets: 1}
    - {name: no-coverage, samples: 4, state: {sample_coverage: 0}, mask: 0xFF, gets: 0}
    - {name: multisample-off, samples: 4, state: {multisample: false}, mask: 0xFF, gets: 1}
    - {name: sample-shading, samples: 4, state: {sample_shading: 1}, mask: 0x01, gets: 1}
images:
  sums: {format: r16f, size: [4, 4], samples: 4}
  other: {format: r16f, size: [4, 4], samples: ${between.samples}}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  plain: {vertex: ../glsl/layers.vert, fragment: ../glsl/plain.frag}
steps:
  - draw: &main {program: ${main.program}, color: sums, state: {blend: [one, one]}, uniforms: ${main.uniforms}, vertices: {count: 3}}
  - draw: {program: mask, color: other, state: ${between.state}, uniforms: {mask: ${between.mask}}, vertices: {count: 3}}
  - draw: *main
checks:
  - {image: sums, sample: 0, equals: ${main.first}}
  - {image: sums, sample: 1, equals: 2}
  - {image: sums, sample: 3, equals: ${main.first}}
  - {image: other, sample: 0, equals: ${between.gets}}
