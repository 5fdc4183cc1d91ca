version: 1
about: Every type of attribute becomes floats as 2.3.5 says.
matrix:
  a:
    - {name: half, type: half, normalized: false, bgra: false, words: [0xC1003C00, 0x7BFF3400], want: [1, -2.5, 0.25, 65504]}
    - {name: byte, type: byte, normalized: false, bgra: false, words: [0x80FF7F01, 0], want: [1, 127, -1, -128]}
    - {name: snorm8, type: byte, normalized: true, bgra: false, words: [0x80817F00, 0], want: [0, 1, -1, -1]}
    - {name: short, type: short, normalized: false, bgra: false, words: [0x80007FFF, 0x0002FFFE], want: [32767, -32768, -2, 2]}
    - {name: snorm16, type: short, normalized: true, bgra: false, words: [0x80007FFF, 0x00008001], want: [1, -1, -1, 0]}
    - {name: unorm16, type: ushort, normalized: true, bgra: false, words: [0x3333FFFF, 0x00006666], want: [1, 0.2, 0.4, 0]}
    - {name: bgra8, type: ubyte, normalized: true, bgra: true, words: [0xFF006633, 0], want: [0, 0.4, 0.2, 1]}
    # From the top: 0b10, 0x200, 0x3FF, 0x1FF.
    - {name: int10, type: int_2_10_10_10_rev, normalized: false, bgra: false, words: [0xA00FFDFF, 0], want: [511, -1, -512, -2]}
    - {name: uint10, type: uint_2_10_10_10_rev, normalized: false, bgra: false, words: [0xA00FFDFF, 0], want: [511, 1023, 512, 2]}
    # From the top: 0b10, 0x200, 0, 0x1FF.
    - {name: snorm10, type: int_2_10_10_10_rev, normalized: true, bgra: false, words: [0xA00001FF, 0], want: [1, 0, -1, -1]}
    - {name: bgra10, type: int_2_10_10_10_rev, normalized: true, bgra: true, words: [0xA00001FF, 0], want: [-1, 0, 1, -1]}
buffers:
  words: {data: ${a.words}}
images:
  color: {format: rgba32f, size: [1, 1]}
programs:
  p: {vertex: value.vert, fragment: value.frag}
steps:
  - draw:
      program: p
      color: color
      topology: points
      vertices: {count: 1}
      attributes: {value: {buffer: words, type: ${a.type}, components: 4, normalized: ${a.normalized}, bgra: ${a.bgra}}}
checks:
  - {image: color, equals: ${a.want}}
