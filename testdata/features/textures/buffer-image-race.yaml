# undefined: MEM-6 races to change
version: 1
about: Two invocations store different values in one texel of a buffer image
matrix: {format: [r8ui, r32ui, rgba32ui]}
buffers: {target: {length: 8}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 2) in;
      layout(${format}) uniform uimageBuffer t;
      void main() { imageStore(t, 1, uvec4(gl_LocalInvocationIndex)); }
steps:
  - dispatch: {program: main, groups: [1], bind: {t: {buffer: target, format: "${format}"}}}
