version: 1
about: A draw may sample a copy of its target, but not the target.
matrix:
  twin:
    - {name: sound copy, source: kept}
    - {name: VAL-5 target, source: color}
images:
  color: {format: rgba8, size: [4, 4], fill: [1, 0, 0, 1]}
  kept: {format: rgba8, size: [4, 4]}
programs:
  main:
    vertex: ../../../../testdata/scenes/glsl/layers.vert
    fragment: |
      #version 450
      uniform sampler2D source;
      out vec4 color;
      void main() { color = texelFetch(source, 3 - ivec2(gl_FragCoord.xy), 0).gbra; }
steps:
  - copy: {from: color, to: kept}
  - draw: {program: main, color: [color], vertices: {count: 3}, bind: {source: "${twin.source}"}}
