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
  ring: {type: [half, short, byte, ubyte, ushort], length: 40, mapping: flushed, label: Frame data}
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
  sky: {format: srgb8_alpha8, shape: cube, size: [4, 4], levels: all, label: Sky}
  shadow: {format: depth16, size: [2, 1], levels: 2, data: [0, 1, 1], compare: lequal, bias: 0.5, lod: [1, 2], anisotropy: 4, mip_filter: none}
  line: {format: r8, shape: 1d_array, size: 2, layers: 2}
  heights: {format: r8ui, file: [picture.png, picture.png], exact: true}
  blocks: {format: bc4, size: [3, 3], file: eight.bin}
  layered: {format: r8, size: [1, 1], layers: 2, samples: 2}
programs:
  kernel: {compute: "#version 450\nvoid main() {}", defines: {N: ${n * 2}, FLAG: }}
  shade:
    vertex: plain.vert
    fragment: |
      #version 450
      void main() {}
    outputs: {second: [0, 1], other: 2}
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
  - clear: {image: sky, level: 1, layer: 2, region: [0, 1, 2, 1], format: r32ui, value: 7}
  - upload: {buffer: ring, offset: 2, data: [-1, -2, 3]}
  - upload: {image: sky, level: 2, layer: 4, layers: all, region: [0, 0, 1, 1], fill: [1, 0, 0, 1]}
  - write: {buffer: ring, offset: 8, size: 8, type: float, fill: 1}
  - flush: {buffer: ring, offset: 8, size: 4}
  - repeat: {times: 2, as: frame, from: 1, steps: [fence: f${frame}]}
  - wait: f2
  - wait: all
  - texture_barrier
  - copy: {from: {image: sky, layer: 1}, to: flat, region: [3, 3, 1, 1], at: [1, 0]}
  - copy: {from: flat, to: {buffer: ring, offset: 16}}
  - generate_mipmaps: {image: sky, levels: 2}
  - invalidate: {image: sky, level: 2}
  - draw:
      program: shade
      color: [none, {image: sky, level: 1, layer: 5}]
      depth: {image: shadow, level: 1}
      attributes: {tint: {buffer: ring, components: 4, type: int_2_10_10_10_rev, normalized: true, bgra: true}}
      constants: {weight: [2, 3]}
      indices: {buffer: ring, type: ubyte}
      restart: fixed
      topology: line_loop
      vertices: {count: 3}
      seamless_cubes: true
      query: {buffer: noise, offset: 4, kind: any_samples_passed}
      bind:
        face: {image: sky, layer: 3, swizzle: bgr1, sampler: {filter: linear}}
        marks: {image: depth, stencil: true, shape: array}
        table: {buffer: ring, offset: 16, size: 8, format: rg16f}
      state:
        outputs: [{}, {blend: [one, one_minus_src_alpha], color_mask: [0, 1, 1, 1]}]
        srgb: true
        rasterizer_discard: true
        provoking_vertex: first
        clip_distances: [0, 2]
        clip_origin: upper_left
        clip_depth: zero_to_one
        depth_range: [1, 0.5]
        depth_clamp: true
        polygon_offset: [1, 2, 3]
        point_size: 2
        program_point_size: true
        point_coord_origin: lower_left
        line_width: 3
  - draw: {program: shade, size: [1, 1], vertices: {count: 0}, restart: 7, query: {buffer: noise, offset: 4, kind: any_samples_passed, continues: true}}
  - clear_framebuffer:
      color: [{image: layered, layer: 1}]
      color_value: [1, 0.5]
      state: {scissor: [0, 0, 1, 1]}
      condition: {buffer: noise, offset: 4, inverted: true, wait: false}
  - clear_framebuffer: {color: [many], color_values: [none], depth: {image: depth, levels: 1}, depth_value: 0, stencil_value: 3}
  - blit: {from: {image: sky, layer: 1}, to: {image: picture, level: 1}, source: [4, 0, -4, 4], filter: linear, scissor: [0, 0, 1, 1], srgb: true}
  - blit: {from: depth, to: depth, source: [0, 0, 1, 1], destination: [1, 1, 1, 1], aspect: stencil, condition: {buffer: noise, offset: 4}}
  - dispatch: {program: kernel, groups: 1, condition: {buffer: noise, offset: 4}}
checks:
  - {image: layered, layer: 1, equals: 1}
  - {image: sky, level: 2, equals: 0, tolerance: [0, 0.5]}
  - {buffer: records, at: 1, equals: [-2, 0.5], tolerance: 0.25}
  - {buffer: records, unordered: {record: 3, count: noise, at: 3, count_at: 1, capacity: 2}}
  - {image: many, pixel: [1, 0], sample: 3, one_of: [[0], [1]]}
  - {image: stack, region: [0, 0, 1, 1], layer: 1, equals: 6}
  - {buffer: word, ignore: true}
  - {image: flat, golden: flat.png, tolerance: 0.5}
must_compile: true
control: {defines: {NO_LOCK: 1}}
allow:
  - {rule: mem-7, at: "cull.comp:31", why: the value is dropped}
