version: 1
about: Sphere tracing of a ball that melts into a box, on a plane. It writes its depth, for meshes to mix with.
# The mistake: rays that miss leave gl_FragDepth unwritten.
matrix:
  twin: [{name: sound, sky: "gl_FragDepth = 1.0;"}, {name: mistaken, sky: ""}]
images:
  color: {format: rgba8, size: [48, 48]}
  depth: {format: depth32f, size: [48, 48], fill: 1}
programs:
  main:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      in vec2 uv;
      out vec4 color;
      float field(vec3 p) {
          vec3 q = abs(p - vec3(0.5, 0.4, 0.0)) - 0.4;
          float box = length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0), ball = distance(p, vec3(-0.4, 0.7, 0.0)) - 0.6;
          float h = clamp(0.5 + 0.5 * (ball - box) / 0.3, 0.0, 1.0);
          return min(p.y, mix(ball, box, h) - 0.3 * h * (1.0 - h));
      }
      void main() {
          vec3 ray = normalize(vec3(uv * 2.0 - 1.0, -FOCAL)) * mat3(view());
          color = vec4(0.5, 0.7, 0.9, 1.0);
          ${twin.sky}
          float t = NEAR;
          for (int i = 0; i < 48 && t < 9.0; i++) {
              vec3 p = EYE + t * ray;
              float d = field(p);
              if (d < 0.002 * t) {
                  const vec2 e = vec2(0.01, 0.0);
                  vec3 n = normalize(vec3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - d);
                  color.rgb = vec3(0.9, 0.7, 0.5) * (0.1 + max(dot(n, TO_SUN), 0.0));
                  gl_FragDepth = t / FAR;
                  break;
              }
              t += d;
          }
      }
steps:
  - draw: {program: main, color: [color], depth: depth, vertices: {count: 3}, state: {depth_test: lequal}}
