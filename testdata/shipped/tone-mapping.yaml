version: 1
about: A colour chart is saturated, tone mapped by a rational curve, encoded as sRGB and dithered.
# The mistake: more saturation makes channels negative, and they reach pow.
matrix:
  twin: [{name: sound, kept: "max(c, 0.0)"}, {name: mistaken, kept: c}]
images:
  color: {format: rgba8, size: [64, 64]}
programs:
  main:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      in vec2 uv;
      out vec4 color;
      void main() {
          vec3 c = clamp(abs(mod(uv.x * 6.0 + vec3(0, 4, 2), 6.0) - 3.0) - 1.0, 0.0, 1.0) * exp2(uv.y * 10.0 - 7.0);
          c = mix(vec3(dot(c, vec3(0.2126, 0.7152, 0.0722))), c, 1.2);
          c = ${twin.kept};
          c /= 1.0 + max(c.r, max(c.g, c.b));
          vec3 low = 12.92 * c, high = 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055;
          float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
          color = vec4(mix(low, high, step(0.0031308, c)) + (noise - 0.5) / 255.0, 1.0);
      }
steps:
  - draw: {program: main, color: [color], vertices: {count: 3}}
