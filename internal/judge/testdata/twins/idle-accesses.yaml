version: 1
about: A read may meet an atomic that changes nothing, and a sampler with one level and filter needs no derivative.
matrix:
  twin:
    - {name: sound idle, most: 100, mipmaps: false}
    - {name: IL-6 raised, most: 1, mipmaps: false}
    - {name: VAL-4 levels, most: 100, mipmaps: true}
images:
  color: {format: rgba8, size: [4, 4]}
  map: {format: rgba8, size: [4, 4], fill: [1, 0, 0, 1], mipmaps: "${twin.mipmaps}", mip_filter: nearest}
buffers:
  most: {data: ["${twin.most}"]}
programs:
  main:
    vertex: ../../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      uniform sampler2D map;
      buffer Most { uint most; };
      out vec4 color;
      void main() {
          atomicMax(most, uint(gl_FragCoord.x));
          color = vec4(most > 0u);
          if (gl_FragCoord.x > 1.0) color = texture(map, gl_FragCoord.xy / 4.0);
      }
steps:
  - draw: {program: main, color: [color], vertices: {count: 3}, bind: {map: map, Most: most}}
