version: 1
about: Every piece of state, set by one draw and left alone by the next.
buffers:
  corners: {type: float, length: 120, random: {seed: 1, min: -1, max: 1}}
  tints: {type: ubyte, length: 160, random: {seed: 2, min: 0, max: 255}}
  ids: {type: int, length: 8, random: {seed: 3, min: -9, max: 9}}
  order: {type: ubyte, length: 30, random: {seed: 4, min: 0, max: 30}}
  commands: {data: [9, 1, 0, 0, 6, 2, 9, 1, 12, 1, 18, 0]}
  count: {data: [2]}
images:
  color: {format: rgba8, size: [8, 8], samples: 4}
  id: {format: rg16i, size: [8, 8], samples: 4}
  depth: {format: depth24_stencil8, size: [8, 8], samples: 4, fill: [1, 3]}
  kept: {format: rgba8, size: [8, 8], samples: 4}
  flat: {format: rgba8, size: [8, 8]}
  flat_depth: {format: depth24_stencil8, size: [8, 8]}
programs:
  main:
    vertex: |
      #version 450
      in vec3 corner;
      in vec4 tint;
      in int id;
      out vec4 shade;
      flat out int owner;

      void main() {
          shade = tint;
          owner = id;
          gl_Position = vec4(corner, 1.0);
      }
    fragment: |
      #version 450
      in vec4 shade;
      flat in int owner;
      layout(location = 0) out vec4 color;
      layout(location = 1) out ivec2 id;

      void main() {
          color = shade;
          id = ivec2(owner, gl_PrimitiveID * 16 + gl_SampleMaskIn[0]);
      }
steps:
  - draw:
      program: main
      color: [color, id]
      depth: depth
      attributes: &attributes
        corner: {buffer: corners, components: 3}
        tint: {buffer: tints, components: 4, normalized: true}
        id: {buffer: ids, components: 1, divisor: 1}
      indices: order
      vertices: {count: 24, first: 3, instances: 2, base_instance: 1, base_vertex: 2}
      state:
        viewport: [-2, -2, 12, 12]
        scissor: [0, 1, 7, 7]
        depth_test: lequal
        stencil: {test: notequal, ref: 5, pass: incr_wrap, write_mask: 0x7}
        blend: {src: src_alpha, dst: one_minus_constant_color, constant: [0.5, 0.25, 0, 1]}
        sample_mask: 0xB
        sample_shading: 1
  - copy: {from: color, to: kept}
  - draw:
      program: main
      color: [color, id]
      depth: depth
      attributes: *attributes
      topology: triangle_strip
      indirect: {commands: commands, max: 3}
      leftover: {parameter_buffer: count}
      state: {cull: back, alpha_to_coverage: true, alpha_to_one: true, sample_coverage: {value: 0.25, invert: true}, depth_test: always, depth_write: false}
  - draw: {program: main, color: [color], attributes: *attributes, vertices: {count: 6}, state: {multisample: false}}
  - draw: {program: main, color: [color], attributes: *attributes, indirect: {commands: commands, count: count, max: 3, stride: 2}, expect_error: invalid_value}
  - resolve: {from: color, to: flat}
  - resolve: {from: depth, to: flat_depth}
