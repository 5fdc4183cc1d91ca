# Commands take effect in the order in which they are given (2.1), and no shader is involved, so no barrier is needed.
# On NVIDIA, glBufferSubData of a range that is not whole words is overtaken by the clear or the copy before it.
# fails on: NVIDIA in at=201
version: 1
about: An upload replaces what an earlier clear or copy has written
rules: [TR-7]
matrix:
  at: [200, 201]
  first:
    - {name: clear, step: {clear: {buffer: target, offset: 208, value: 1}}}
    - {name: copy, step: {copy: {from: ones, to: {buffer: target, offset: 208}}}}
buffers:
  target: {type: ubyte, length: 1000}
  ones: {type: ubyte, length: 20, fill: 1}
steps:
  - ${first.step}
  - upload: {buffer: target, offset: "${at}", size: 36, fill: 2}
checks:
  - {buffer: target, at: 207, equals: [2, 2, 2, 2]}
