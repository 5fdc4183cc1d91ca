version: 1
about: Texture and image functions on mip levels, arrays and volumes
buffers:
  outcome: {length: 2}
images:
  ramp: &ramp {format: r32f, size: [4, 4], data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], mipmaps: true, mip_filter: nearest}
  smooth: {<<: *ramp, filter: linear, mip_filter: linear, wrap: clamp_to_border, border: [1, 0, 0, 1]}
  layers: {format: r32i, size: [2, 1], layers: 3, data: [0, -1, -2, -3, -4, -5]}
  volume: {format: r32f, size: [2, 2, 2], data: [0, 1, 2, 3, 4, 5, 6, 7], filter: linear}
  color: {format: rgba8, size: [4, 4]}
programs:
  test: {vertex: cover.vert, fragment: sampling.frag}
steps:
  - draw:
      program: test
      color: [color]
      vertices: {count: 3}
      bind: {Outcome: outcome, ramp: ramp, smoothRamp: smooth, layers: layers, volume: volume, layerImage: layers, volumeImage: volume}
checks:
  - {buffer: outcome, equals: [1, 0]}
