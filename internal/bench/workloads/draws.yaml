version: 1
about: 1,000 draws of a small torus of 200 triangles, each with its own uniforms.
buffers: # frame.go builds the torus
  vertices: {type: float, length: 24}
  indices: {length: 3}
images:
  color: {format: rgba8, size: [1920, 1080], fill: [0, 0, 0, 1]}
  depth: {format: depth32f, size: [1920, 1080], fill: 1}
programs:
  torus:
    vertex: torus.vert
    fragment: normals.frag
steps:
  - draw:
      program: torus
      color: [color]
      depth: depth
      attributes:
        position: {buffer: vertices, components: 3, stride: 32}
        normal: {buffer: vertices, components: 3, stride: 32, offset: 12}
        uv: {buffer: vertices, components: 2, stride: 32, offset: 24}
      indices: indices
      vertices: {count: 3}
      state: {depth_test: less, cull: back}
