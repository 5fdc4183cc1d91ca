# Covers: each piece of multisample state changing alone between two draws, in both directions.
# Program, framebuffer and uniforms stay. Under `adds` a draw adds 1 to sample 1 and under `skips`
# nothing, so the pair leaves 1. A driver that misses the change leaves 2 or 0.
# Leaves out: a change of program or target in between (switching).
version: 1
about: A draw uses the multisample state that was set just before it.
rules: [SM-1, SM-2, SM-4, SM-9, SM-12]
matrix:
  change: # the shader's red is 1 and its alpha 0
    - {name: mask-enable, adds: &sum {blend: [one, one]}, skips: {<<: *sum, sample_mask: 0b1101}}
    - {name: mask-value, adds: {<<: *sum, sample_mask: 0b0110}, skips: {<<: *sum, sample_mask: 0b1100}}
    - {name: coverage-enable, adds: *sum, skips: {<<: *sum, sample_coverage: 0}}
    - {name: coverage-value, adds: {<<: *sum, sample_coverage: 1}, skips: {<<: *sum, sample_coverage: 0}}
    - {name: coverage-invert, adds: {<<: *sum, sample_coverage: {value: 0, invert: true}}, skips: {<<: *sum, sample_coverage: 0}}
    - {name: alpha-to-coverage, adds: *sum, skips: {<<: *sum, alpha_to_coverage: true}}
    - {name: alpha-to-one, adds: {blend: [src_alpha, one], alpha_to_one: true}, skips: {blend: [src_alpha, one]}}
    - {name: multisample, adds: {<<: *sum, sample_mask: 0b1101, multisample: false}, skips: {<<: *sum, sample_mask: 0b1101}}
    - {name: color-mask, adds: *sum, skips: {<<: *sum, color_mask: [false, true, true, true]}}
  call:
    - {name: direct, vertices: {count: 3}, indirect: }
    - {name: counted, vertices: , indirect: {commands: record, count: count, max: 1}}
  shader: [plain, mask]
when: ${shader == "plain" || (call == "direct" && change != "alpha-to-one")} # that pair is in alpha-to-coverage
buffers:
  record: {data: [3, 1, 0, 0]}
  count: {data: [1]}
images:
  forth: &target {format: rgba16f, size: [4, 4], samples: 4}
  back: *target
programs:
  paint: {vertex: ../glsl/layers.vert, fragment: "../glsl/${shader}.frag"}
steps:
  - draw: &adds {program: paint, color: forth, uniforms: {tint: [1, 0, 0, 0]}, vertices: ${call.vertices}, indirect: ${call.indirect}, state: ${change.adds}}
  - draw: &skips {<<: *adds, state: ${change.skips}}
  - draw: {<<: *skips, color: back}
  - draw: {<<: *adds, color: back}
checks:
  - {image: forth, sample: 1, equals: 1}
  - {image: back, sample: 1, equals: 1}
