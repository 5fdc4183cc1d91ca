version: 1
about: Outputs, varyings and derivatives that may be undefined.
matrix:
  twin:
    - {name: sound mask with a default, code: "color = vec4(1); gl_SampleMask[0] = -1; if (left) gl_SampleMask[0] = 3;"}
    - {name: sound mask on both paths, code: "color = vec4(1); if (left) gl_SampleMask[0] = 3; else gl_SampleMask[0] = 1;"}
    - {name: sound mask or discard, code: "color = vec4(1); if (left) gl_SampleMask[0] = 3; else discard;"}
    - {name: SM-3 mask on one path, code: "color = vec4(1); if (left) gl_SampleMask[0] = 3;"}
    - {name: SM-3 mask after a return, code: "color = vec4(1); if (left) return; gl_SampleMask[0] = 3;"}
    - {name: SM-3 mask in a branch that is never taken, code: "color = vec4(1); if (place.x > 9.0) gl_SampleMask[0] = 3;"}
    - {name: sound depth on both paths, code: "color = vec4(1); gl_FragDepth = left ? 0.25 : 0.5;"}
    - {name: VAL-1 depth on one path, code: "color = vec4(1); if (left) gl_FragDepth = 0.25;"}
    - {name: sound colour or discard, code: "if (left) color = vec4(1); else discard;"}
    - {name: sound colour or an empty mask, code: "gl_SampleMask[0] = left ? -1 : 0; if (left) color = vec4(1);"}
    - {name: VAL-1 colour on one path, code: "if (left) color = vec4(1);"}
    - {name: VAL-1 colour without alpha, code: "color.rgb = vec3(1);"}
    - {name: sound half of a varying, code: "color = vec4(partial.x);"}
    - {name: VAL-1 other half of a varying, code: "color = vec4(partial.y);"}
    - {name: sound derivative before a branch, code: "float d = dFdx(place.x); color = vec4(0); if (odd) color = vec4(d);"}
    - {name: sound derivative in a uniform branch, code: "color = vec4(0); if (textureSize(picture, 0).x == 4) color = vec4(dFdx(place.x));"}
    - {name: sound derivative after a branch, code: "float v = place.x; if (odd) v *= 2.0; color = vec4(dFdy(v));"}
    - {name: VAL-4 derivative in a branch, code: "color = vec4(0); if (odd) color = vec4(dFdx(place.x));"}
    - {name: VAL-4 derivative after a discard, code: "if (odd) discard; color = vec4(fwidth(place.x));"}
    - {name: sound explicit level in a branch, code: "color = vec4(0); if (odd) color = textureLod(picture, place, 1.0);"}
    - {name: VAL-4 sampling in a branch, code: "color = vec4(0); if (odd) color = texture(picture, place);"}
images:
  color: {format: rgba8, size: [8, 8], samples: 4}
  depth: {format: depth32f, size: [8, 8], samples: 4, fill: [1]}
  picture: {format: rgba8, size: [4, 4], fill: [1, 0, 1, 1], mipmaps: true, filter: linear}
programs:
  main:
    vertex: |
      #version 450
      out vec2 place, partial;

      void main() {
          place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
          partial.x = 1.0;
          gl_Position = vec4(place, 0.0, 1.0);
      }
    fragment: |
      #version 450
      uniform sampler2D picture;
      in vec2 place, partial;
      out vec4 color;

      void main() {
          bool left = gl_FragCoord.x < 4.0, odd = int(gl_FragCoord.x) % 2 == 1;
          ${twin.code}
      }
steps:
  - draw: {program: main, color: [color], depth: depth, vertices: {count: 3}, bind: {picture: picture}, state: {depth_test: less}}
