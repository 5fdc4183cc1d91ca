version: 1
about: Each use needs one barrier bit, and no other
rules: [MEM-2]
matrix:
  use:
    - {name: upload, bit: buffer_update, step: {upload: {buffer: b, offset: 268, data: [1]}}}
    - {name: copy, bit: buffer_update, step: {copy: {from: {buffer: b, offset: 256}, to: other}}}
    - {name: unpack, bit: pixel_buffer, step: {copy: {from: {buffer: b, offset: 256}, to: small}}}
    - {name: pack, bit: pixel_buffer, step: {copy: {from: small, to: {buffer: b, offset: 256}}}}
    - {name: download, bit: texture_update, step: {copy: {from: {image: m, level: 1, layer: 1}, to: other}}}
    - {name: texel, bit: texture_update, step: {upload: {image: m, level: 1, layer: 1, region: [1, 1, 1, 1], data: [1]}}}
    - {name: blit, bit: framebuffer, step: {blit: {from: {image: m, level: 1, layer: 1}, to: small}}}
    - {name: attachment, bit: framebuffer, step: {clear_framebuffer: {color: [{image: m, level: 1, layer: 1}], color_value: 1, state: {scissor: [1, 1, 1, 1]}}}}
    - {name: query, bit: query_buffer, step: {draw: {program: fetch, color: [small], bind: {source: {buffer: other, format: r32ui}}, vertices: {count: 3}, query: {buffer: b, offset: 260}}}}
    - {name: fetch, bit: texture_fetch, step: {draw: {program: fetch, color: [small], bind: {source: {buffer: b, format: r32ui}}, vertices: {count: 3}, uniforms: {at: 64}}}}
buffers:
  b: {length: 72}
  other: {length: 4}
images:
  m: {format: r32ui, size: [4, 4], layers: 2, levels: 2}
  small: {format: r32ui, size: [2, 2]}
programs:
  store:
    compute: |
      #version 450
      layout(local_size_x = 2, local_size_y = 2) in;
      layout(std430) buffer Words { uint words[4]; };
      layout(r32ui) uniform uimage2D texels;
      void main() {
        words[gl_LocalInvocationIndex] = 7u;
        imageStore(texels, ivec2(gl_LocalInvocationID), uvec4(7));
      }
  fetch:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      uniform usamplerBuffer source;
      uniform int at;
      out uvec4 color;
      void main() { color = texelFetch(source, at) + 1u; }
steps:
  - dispatch: {program: store, groups: [1], bind: {Words: {buffer: b, offset: 256, size: 16}, texels: {image: m, level: 1, layer: 1}}}
  - barrier: ${use.bit}
  - ${use.step}
checks:
  - {image: m, level: 1, layer: 1, pixel: [0, 0], equals: [7]}
