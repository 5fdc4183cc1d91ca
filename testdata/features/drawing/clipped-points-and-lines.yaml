# fails on: zink
# Zink clips by the distance that is written and not enabled: see disabled-clip-distance.yaml.
version: 1
about: A clip distance cuts a line, and keeps or drops a point as a whole.
buffers:
  corners: {type: float, data: [1.5, 1.5, 2.5, 4.5, 7.5, 0, 7.5, 8]}
images:
  points: {format: rg32i, size: [8, 8]}
  line: {format: rg32i, size: [8, 8]}
programs:
  p: {vertex: distances.vert, fragment: ids.frag}
steps:
  - draw: {program: p, uniforms: {kept: 9}, color: points, topology: points, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 2}, state: {clip_distances: [0, 2], point_size: 3}}
  - draw: {program: p, uniforms: {kept: 9}, color: line, topology: lines, attributes: {at: {buffer: corners, components: 2}}, vertices: {first: 2, count: 2}, state: {clip_distances: [0, 2]}}
checks:
  - {image: points, region: [0, 0, 8, 3], equals: [0, 0]}
  - {image: points, region: [1, 3, 3, 3], equals: [1, 2]}
  - {image: line, region: [7, 1, 1, 3], equals: [1, 1]}
  - {image: line, region: [7, 6, 1, 2], equals: [0, 0]}
