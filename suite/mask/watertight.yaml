# Covers: a fan whose inner edges run through pixel centres and through the usual
# sample points, in both windings.
# Leaves out: which of the two triangles gets such a sample, which is free.
version: 1
about: Triangles that share edges cover each sample exactly once.
rules: [RAS-2]
matrix:
  hub: [[4, 4], [3.5, 4.5], [2.375, 5.125]]
  samples: [1, 4, 8]
images:
  hits: {format: r16f, size: [8, 8], samples: ${samples}}
programs:
  fan:
    fragment: ../glsl/plain.frag
    vertex: |
      #version 450
      uniform vec2 hub;
      const vec2 SPOKES[8] = vec2[](vec2(1, 0), vec2(1, 1), vec2(0, 1), vec2(-1, 1), vec2(-1, 0), vec2(-1, -1), vec2(0, -1), vec2(1, -1));

      void main() {
          int spoke = gl_InstanceID == 0 ? gl_VertexID : 16 - gl_VertexID;
          vec2 place = gl_VertexID == 0 ? hub : hub + 8.0 * SPOKES[spoke % 8];
          gl_Position = vec4((place + 12.0) / 16.0 - 1.0, 0.0, 1.0);
      }
steps:
  # The viewport is large enough that nothing is clipped, which could move an edge.
  - draw:
      program: fan
      color: hits
      topology: triangle_fan
      state: {blend: [one, one], viewport: [-12, -12, 32, 32]}
      uniforms: {hub: ${hub}}
      vertices: {count: 10, instances: 2}
checks:
  - {image: hits, equals: 2} # once for each winding
