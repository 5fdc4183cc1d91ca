version: 1
about: >
  GLSL 1.10 and 1.20 as applications that also run on OpenGL ES write them.
  Fixed-function state in a function that nothing calls does not stop the run.
matrix: {version: [110, 120]}
images:
  color: {size: [4, 4], format: rgba8}
programs:
  fill:
    vertex: |
      #version ${version}
      attribute vec2 position;
      varying vec2 place;
      void main() { place = position; gl_Position = vec4(position, 0.0, 1.0); }
    fragment: |
      #version ${version}
      #if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
      precision highp float;
      #elif !defined(GL_ES)
      #define mediump
      #endif
      varying mediump vec2 place;
      vec4 lit() { return gl_LightSource[0].diffuse * gl_Color; }
      void main(void) { gl_FragColor = vec4(step(-2.0, place), 0.2, 1); }
buffers:
  corners: {type: float, data: [-1, -1, 3, -1, -1, 3]}
steps:
  - draw: {program: fill, color: color, vertices: {count: 3}, attributes: {position: {buffer: corners, components: 2}}}
checks:
  - {image: color, equals: [1, 1, 0.2, 1]}
