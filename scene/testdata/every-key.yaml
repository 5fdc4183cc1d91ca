# Every key of the format, each with a value other than its default.
version: 1
about: Every key.
rules: [il-6, SM-3]
matrix: {n: [3, 4]}
when: ${n == 4}
subgroup_sizes: [32, 64]
buffers:
  records: {type: [uint, int, float], data: [1, -2, 0.5], length: 12}
  indices: {type: ushort, length: 3, fill: [7, 0x10]}
  noise: {length: 2, random: {seed: 9, min: 5, max: 5}}
  bytes: {type: ubyte, file: four.bin}
  word: {length: 1, packed: eJxjZGJmAQAAGAAL}
images:
  many: {format: rgba8, size: [2, 2], samples: ${n}, round_up: true, fill: [1, 0.5]}
  depth: {format: depth24_stencil8, size: [2, 2], samples: 4}
  picture:
    format: rgba8
    file: picture.png
    mipmaps: true
    filter: [linear, nearest]
    mip_filter: nearest
    wrap: [clamp_to_border, mirrored_repeat]
    border: [1, 0, 0, 1]
  flat: {format: rgba8, size: [2, 2]}
  stack: {format: r32ui, size: [1, 1], layers: 2, data: [5, 6]}
  volume: {format: r32ui, size: [1, 1, 1], packed: eJxjZGJmAQAAGAAL}
programs:
  kernel: {compute: "#version 450\nvoid main() {}", defines: {N: ${n * 2}, FLAG: }}
  shade:
    vertex: plain.vert
    fragment: |
      #version 450
      void main() {}
  broken: {compute: plain.vert, expect: link_error}
steps:
  - clear: {buffer: records, value: [1, 2, 3]}
  - clear: {image: depth, value: [1, 255]}
  - copy: {from: records, to: noise}
  - resolve: {from: many, to: flat}
  - barrier: [command, shader_storage]
  - dispatch: {program: kernel, groups: [2, 3], bind: {Block: records, texture:1: picture}, uniforms: {matrix: [[1, ${n}], [3, 4]]}}
  - dispatch: {program: kernel, indirect: {buffer: records, offset: 4}}
  - draw:
      program: shade
      size: [5, 6]
      samples: 2
      indices: indices
      vertices: {count: 3, first: 1, instances: 2, base_instance: 4, base_vertex: -1}
      leftover: {parameter_buffer: word}
      state: {blend: [one, one_minus_src_alpha], sample_mask: [1, 2], sample_coverage: 0.5}
  - draw:
      program: shade
      color: [many]
      depth: depth
      attributes: {at: {buffer: records, components: 1, offset: 8, stride: 12, divisor: 1, normalized: true}}
      topology: strip
      indirect: {commands: records, offset: 4, stride: 20, count: noise, count_offset: 4, max: 2}
      unbound: [vertex_array]
      expect_error: [none, invalid_operation]
      state:
        viewport: [-1, 0, 2, 3]
        scissor: [0, 1, 2, 1]
        cull: front
        front_face: cw
        multisample: false
        sample_mask: 0x5
        sample_coverage: {value: 0.25, invert: true}
        sample_shading: 0.5
        alpha_to_coverage: true
        alpha_to_one: true
        depth_test: gequal
        depth_write: false
        color_mask: [true, false, true, false]
        blend: {src: src_alpha, dst: one, equation: max, src_alpha: zero, dst_alpha: dst_color, equation_alpha: min, constant: [1, 2, 3, 4]}
        stencil: {test: equal, ref: 1, mask: 2, write_mask: 3, fail: zero, depth_fail: incr, pass: invert, back: {func: never, pass: decr}}
checks:
  - {buffer: records, at: 1, equals: [-2, 0.5], tolerance: 0.25}
  - {buffer: records, unordered: {record: 3, count: noise, at: 3, count_at: 1, capacity: 2}}
  - {image: many, pixel: [1, 0], sample: 3, one_of: [[0], [1]]}
  - {image: stack, region: [0, 0, 1, 1], layer: 1, equals: 6}
  - {buffer: word, ignore: true}
  - {image: flat, golden: flat.png, tolerance: 0.5}
control: {defines: {NO_LOCK: 1}}
allow:
  - {rule: mem-7, at: "cull.comp:31", why: the value is dropped}
