version: 1
about: Each compressed format gives the first row of a block, by its extension
matrix:
  block:
    # Red and blue with the indices 0 to 3: the endpoints, and the thirds between them.
    - {name: bc1, format: bc1, words: [0x001FF800, 0xE4], is: [1, 0, 0, 1,  0, 0, 1, 1,  0.667, 0, 0.333, 1,  0.333, 0, 0.667, 1]}
    # With the lesser endpoint first, index 2 is the middle, and index 3 is black.
    - {name: bc1-black, format: bc1, words: [0xF800001F, 0xE4], is: [0, 0, 1, 1,  1, 0, 0, 1,  0.5, 0, 0.5, 1,  0, 0, 0, 1]}
    - {name: bc1-clear, format: bc1_alpha, words: [0xF800001F, 0xE4], is: [0, 0, 1, 1,  1, 0, 0, 1,  0.5, 0, 0.5, 1,  0, 0, 0, 0]}
    # The thirds are converted: to 0.402 and 0.091.
    - {name: bc1-srgb, format: bc1_srgb, words: [0x001FF800, 0xE4], is: [1, 0, 0, 1,  0, 0, 1, 1,  0.402, 0, 0.091, 1,  0.091, 0, 0.402, 1]}
    # Alpha is in fifteenths, and there are thirds whichever endpoint is first.
    - {name: bc2, format: bc2, words: [0xF630, 0, 0xF800001F, 0xE4], is: [0, 0, 1, 0,  1, 0, 0, 0.2,  0.333, 0, 0.667, 0.4,  0.667, 0, 0.333, 1]}
    # Alpha goes from 255 to 0 in sevenths, with the indices 0, 1, 2 and 7.
    - {name: bc3, format: bc3, words: [0x0E8800FF, 0, 0xFFFFFFFF, 0], is: [1, 1, 1, 1,  1, 1, 1, 0,  1, 1, 1, 0.857,  1, 1, 1, 0.143]}
    # From 51 to 204 in fifths, with the indices 2, 5, 6 and 7. The last two stand for 0 and 1.
    - {name: bc4, format: bc4, words: [0x0FAACC33, 0], is: [0.32, 0, 0, 1,  0.68, 0, 0, 1,  0, 0, 0, 1,  1, 0, 0, 1]}
    # The same indices from -128, which is -1, to 0.
    - {name: bc4-snorm, format: bc4_snorm, words: [0x0FAA0080, 0], is: [-0.8, 0, 0, 1,  -0.2, 0, 0, 1,  -1, 0, 0, 1,  1, 0, 0, 1]}
    - {name: bc5, format: bc5, words: [0x0FAACC33, 0, 0x0E8800FF, 0], is: [0.32, 1, 0, 1,  0.68, 0, 0, 1,  0, 0.857, 0, 1,  1, 0.143, 0, 1]}
    # Mode 6, from all zeros to all ones, with the indices 0, 4, 8 and 15, which weigh 0, 17, 34 and 64 of 64.
    - {name: bc7, format: bc7, words: [0xF01FC040, 0x7F01FC07, 0x0000F841, 0], is: [0, 0, 0, 0,  0.266, 0.266, 0.266, 0.266,  0.531, 0.531, 0.531, 0.531,  1, 1, 1, 1]}
buffers: {out: {type: float, length: 32}}
images: {t: {format: "${block.format}", size: [8, 4]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      uniform sampler2D t;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        uint i = gl_LocalInvocationIndex;
        v[i] = texelFetch(t, ivec2(4u + i, 0), 0);
        v[4u + i] = texture(t, vec2(4.5 + float(i), 0.5) / vec2(8, 4));
      }
steps:
  - upload: {image: t, region: [1, 0, 1, 1], data: "${block.words}"}
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: ["${block.is}", "${block.is}"], tolerance: 0.005}
