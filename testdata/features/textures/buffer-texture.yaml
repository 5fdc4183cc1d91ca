version: 1
about: A buffer texture shows a range of a buffer as texels
matrix:
  kind: # the range holds the bytes 1 to 48; `is` has the size and then texel 1
    - {name: r8ui, is: [48, 2, 0, 0, 1]}
    - {name: rg8ui, is: [24, 3, 4, 0, 1]}
    - {name: rgba8ui, is: [12, 5, 6, 7, 8]}
    - {name: rg16ui, is: [12, 0x0605, 0x0807, 0, 1]}
    - {name: rgb32ui, is: [4, 0x100F0E0D, 0x14131211, 0x18171615, 1]}
    - {name: rgba32ui, is: [3, 0x14131211, 0x18171615, 0x1C1B1A19, 0x201F1E1D]}
buffers: {out: {length: 5}, source: {type: ubyte, length: 512}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform usamplerBuffer t;
      layout(std430) buffer Out { uint v[5]; };
      void main() {
        v[0] = uint(textureSize(t));
        for (int i = 0; i < 4; i++) v[1 + i] = texelFetch(t, 1)[i];
      }
steps:
  - repeat: {times: 48, as: i, steps: [{upload: {buffer: source, offset: "${256 + i}", data: ["${i + 1}"]}}]}
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {buffer: source, offset: 256, size: 48, format: "${kind.name}"}}}
checks:
  - {buffer: out, equals: "${kind.is}"}
