# undefined: MEM-2 no `client_mapped_buffer` barrier
version: 1
buffers:
  b: {length: 72, mapping: flushed}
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
steps:
  - dispatch: {program: store, groups: [1], bind: {Words: {buffer: b, offset: 256, size: 16}, texels: {image: m, level: 1, layer: 1}}}
  - wait: all
  - write: {buffer: b, offset: 256, data: [1]}
  - flush: b
