version: 1
about: Invocations store neighbouring texels of a buffer image, which do not race even within one word
matrix:
  kind: # `is` has the first two words of the range, after texel i has got i + 1 in every channel
    - {name: r8ui, is: [0x04030201, 0x08070605]}
    - {name: r16ui, is: [0x00020001, 0x00040003]}
    - {name: rgba8ui, is: [0x01010101, 0x02020202]}
    - {name: rg32ui, is: [1, 1]}
buffers: {target: {length: 68}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 16) in;
      layout(${kind.name}) uniform uimageBuffer t;
      void main() {
        int i = int(gl_LocalInvocationIndex);
        imageStore(t, i, imageLoad(t, i) + uint(i + 1));
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {t: {buffer: target, offset: 256, size: 8, format: "${kind.name}"}}}
checks:
  - {buffer: target, at: 63, equals: [0, "${kind.is}", 0, 0]} # stores past the range are dropped
