# The dispatch stores to bytes 256 to 271, and to layer 1 of level 1. No barrier is needed for the rest.
version: 1
about: Hazards are exact to ranges, levels and layers
rules: [MEM-2]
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
steps:
  - dispatch: {program: store, groups: [1], bind: {Words: {buffer: b, offset: 256, size: 16}, texels: {image: m, level: 1, layer: 1}}}
  - clear: {buffer: b, size: 256, value: 1}
  - upload: {buffer: b, offset: 272, data: [2]}
  - clear: {image: m, value: 3}
  - copy: {from: {buffer: b, offset: 240, size: 16}, to: {image: m, level: 1, layer: 0}}
  - blit: {from: {image: m, level: 1, layer: 0}, to: small}
checks:
  - {buffer: b, at: 63, equals: [1, 7, 7, 7, 7, 2, 0]}
  - {image: m, level: 1, layer: 1, equals: [7]}
  - {image: small, equals: [1]}
