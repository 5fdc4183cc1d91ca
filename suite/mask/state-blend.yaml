# Covers: each piece of blend state changing alone between two draws, in both directions. The target starts at 3
# and the source is 2, in all channels. The usual blend adds 2. The changed one takes d to times * d + plus,
# in the colour, in alpha or in both.
# Leaves out: the second colour (dual-source), and rounding.
version: 1
about: A draw blends with the state that was set just before it.
rules: [RAS-6, SM-1]
matrix:
  change:
    - name: source
      blend: {<<: &usual {src: constant_color, dst: one, equation: add, src_alpha: constant_color, dst_alpha: one, equation_alpha: add, constant: [1, 1, 1, 1]}, src: src_color}
      <<: &same {times: 1, plus: 2, alpha_times: 1, alpha_plus: 2}
      plus: 4
    - {name: destination, blend: {<<: *usual, dst: src_color}, <<: *same, times: 2}
    - {name: equation, blend: {<<: *usual, equation: reverse_subtract}, <<: *same, plus: -2}
    - {name: alpha-source, blend: {<<: *usual, src_alpha: src_alpha}, <<: *same, alpha_plus: 4}
    - {name: alpha-destination, blend: {<<: *usual, dst_alpha: src_alpha}, <<: *same, alpha_times: 2}
    - {name: alpha-equation, blend: {<<: *usual, equation_alpha: subtract}, <<: *same, alpha_times: -1}
    - {name: constant, blend: {<<: *usual, constant: [0.5, 0.5, 0.5, 0]}, <<: *same, plus: 1, alpha_plus: 0}
    - {name: enable, blend: off, <<: *same, times: 0, alpha_times: 0}
  call:
    - {name: all-buffers, usual: {blend: *usual}, changed: {blend: ${change.blend}}}
    - {name: indexed, usual: {outputs: [blend: *usual]}, changed: {outputs: [blend: ${change.blend}]}}
images:
  forth: &target {format: rgba16f, size: [4, 4], fill: [3, 3, 3, 3]}
  back: *target
programs:
  paint: {vertex: ../glsl/layers.vert, fragment: ../glsl/plain.frag}
steps:
  - draw: &first {program: paint, color: forth, uniforms: {tint: [2, 2, 2, 2]}, vertices: {count: 3}, state: ${call.usual}}
  - draw: &second {<<: *first, state: ${call.changed}}
  - draw: {<<: *second, color: back}
  - draw: {<<: *first, color: back}
checks:
  - {image: forth, equals: [&red "${change.times * (3 + 2) + change.plus}", *red, *red, "${change.alpha_times * (3 + 2) + change.alpha_plus}"]}
  - {image: back, equals: [&red2 "${change.times * 3 + change.plus + 2}", *red2, *red2, "${change.alpha_times * 3 + change.alpha_plus + 2}"]}
