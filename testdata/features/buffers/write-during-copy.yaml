# undefined: TR-1 byte 5: the command itself uses it
version: 1
matrix:
  use: [{name: source, from: mapped, to: other}, {name: destination, from: other, to: mapped}]
buffers:
  mapped: {type: ubyte, length: 8, mapping: coherent}
  other: {type: ubyte, length: 6}
steps:
  - copy: {from: ${use.from}, to: ${use.to}}
  - write: {buffer: mapped, offset: 6, data: [1, 1]}
  - write: {buffer: mapped, offset: 5, data: [1]}
