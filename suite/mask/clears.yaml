# Covers: glClear before and after a masked draw, and each reader of the result. GPUs keep a cleared image as a flag
# and one colour, often only for 0 and 1. The draw gives sample 1 a red of 0.6; the others must read as cleared.
# Leaves out: clears under state (clear-state).
version: 1
about: The samples that a mask spares hold the value of the latest clear.
rules: [SM-2, TR-7]
matrix:
  value: [0, 1, 0.2]
  format: [rgba8, rgba16f]
  reader:
    - {name: fetch, copies: 0, blits: 0, image: color}
    - {name: copy, copies: 1, blits: 0, image: moved}
    - {name: blit, copies: 0, blits: 1, image: moved}
buffers:
  fetched: {type: float, length: 4}
images:
  color: &target {format: ${format}, size: [16, 16], samples: 4}
  moved: *target
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  fetch:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      uniform sampler2DMS color;
      layout(std430) writeonly buffer Fetched { float reds[]; };

      void main() { reds[gl_LocalInvocationIndex] = texelFetch(color, ivec2(9, 5), int(gl_LocalInvocationIndex)).x; }
steps:
  - clear_framebuffer: {color: color, color_value: [0.8, 0.8, 0.8, 0.8]}
  - draw: {program: mask, color: color, uniforms: {mask: 0b1100, tint: [0.4, 0, 0, 0]}, vertices: {count: 3}}
  - clear_framebuffer: {color: color, color_value: [${value}, ${value}, ${value}, 1]}
  - draw: {program: mask, color: color, uniforms: {mask: 0b0010, tint: [0.6, 0, 0, 0]}, vertices: {count: 3}}
  - repeat: {times: ${reader.copies}, steps: [copy: {from: color, to: moved}]}
  - repeat: {times: ${reader.blits}, steps: [blit: {from: color, to: moved}]}
  - dispatch: {program: fetch, groups: 1, bind: {color: ${reader.image}, Fetched: fetched}}
checks:
  - {buffer: fetched, equals: [${value}, 0.6, ${value}, ${value}], tolerance: 0.004}
