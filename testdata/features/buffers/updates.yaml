# Each step changes its own bytes and no others, also within a word.
version: 1
about: Clears, uploads and copies of ranges
rules: [TR-7]
buffers:
  bytes: {type: ubyte, length: 14, fill: 9}
  other: {type: ubyte, data: [10, 11, 12, 13, 14, 15, 16]}
  records: {type: [uint, float], length: 6}
steps:
  - clear: {buffer: bytes, offset: 1, size: 4, value: [1, 2]}
  - upload: {buffer: bytes, offset: 6, data: [3, 4, 5]}
  - copy: {from: {buffer: other, offset: 3, size: 2}, to: {buffer: bytes, offset: 11}}
  - copy: {from: {buffer: other, size: 2}, to: {buffer: other, offset: 5}}
  - clear: {buffer: records, offset: 4, size: 16, value: [0.5, 7]}
checks:
  - {buffer: bytes, equals: [9, 1, 2, 1, 2, 9, 3, 4, 5, 9, 9, 13, 14, 9]}
  - {buffer: other, equals: [10, 11, 12, 13, 14, 10, 11]}
  - {buffer: records, equals: [0, 0.5, 7, 0.5, 7, 0]}
