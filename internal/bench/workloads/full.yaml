version: 1
about: One triangle over the whole frame, shaded with sin, pow and normalize.
images:
  color: {format: rgba8, size: [1920, 1080]}
programs:
  waves:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      out vec4 color;

      void main() {
          vec2 point = gl_FragCoord.xy / vec2(1920, 1080) * 2.0 - 1.0;
          vec3 normal = normalize(vec3(sin(point * 3.0), 1.0));
          float diffuse = max(dot(normal, normalize(vec3(1, 2, 3))), 0.001);
          color = vec4(pow(vec3(0.8, 0.5, 0.3) * diffuse + 0.3 * pow(diffuse, 32.0), vec3(1.0 / 2.2)), 1.0);
      }
steps:
  - draw: {program: waves, color: [color], vertices: {count: 3}}
