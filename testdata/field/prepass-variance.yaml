version: 1
about: "A depth pre-pass and a pass with GL_EQUAL compute gl_Position by different formulas (SL 4.8)."
buffers:
  verts: {type: float, length: 1496, packed: "eNpdmE9oXFUUxoNGQWhKEFssmVirM3RAKW0z6sa8e/cGsxBbC6KbEFy4mP6htC5ksKQWpDCWLpoK1dJ5EBCi0EVtIecLuBA1XXUzmIULSxG6cLQLN1J857xz5557A+VNc3rPPeebr4ffO1dXb7uJ8U/PfK5/jq+uu/8+/rzgzxszi+75s7vH/+bu1tb8YOtLt7p3W+KfvHGtOH7mpIkvFD8sv2/jpPEe//3q6mrxwt2XbH5o/p7mL+5u7XDHWp82tT4cPjTVCvHqx+l5MucR8+9xej+Z+8fxubk5p/WTqR+mfqf9k+l/HF9eXnZXK/2OtR4Pgn6HD10srZ7DM9+KHkemdroPzn0sn3f99WPVr5eepxavS/9/X3/K/XbUib4Xz12TOOt79uZ50W/3gd+Ld1+9JPo+c/Cf+Tq+UPz69VsSf+77NY6Txjc4zvre+Gi35L/UOVtU+aH5SfMXO3c9Ifo+Pn+0qOoTfav6SOtzep7MeYTzrK/eT+Z+hPtZX62fTP0w9Tvtn0z/CP2zvqwf6xv0Y32jfj13cP6caMrPR5Ovyef6uSn63nl4Wvrn57UTz4q+/OQ46/vkobdFP372Nz8UfflZxxeKP4YzEudn9XvSOHGc9X3vzQcF5+dnlReaH5q/2LH3p4L15WdVl+jLT63P6Xky5xHOs756P5n7Ee5nfbV+MvXD1O+0fzL9I/TP+rJurG/Qj/WN+vUc68468vdQ6z4xUft4Wn7P3xv3z98jf2/cP3+PHGd9+Xtn/dgH/L2zfuyDOr4gvuU4+4h9o3HiOOvLvuP87EP2neaH5i/Yt6wv+5h9y/qyj7U+p+fJnEc4z/rq/WTuR7if9dX6ydQPU7/T/sn0j9A/68v6sb5BP9Y36tdzF+5sNetZdZu1b8Y57EXffVc2m9w/z6H9p5aa3D/PIY6zvqfvfdNk/XiOPVxZf5n14zlWxxeK7dmTEuc5WMVvaJz//4q+K5fnJD/P0Sr/QPND8xe3FmearC/P4aq+QT1/e9D6nJ4ncx7hPOur95O5H+F+1lfrJ1M/TP1O+yfTP0L/rC/rx/oG/er5G/QT/8L4l6J/u8G/MP6l6N9u8C8Z/25E/3aDf8n4dz76txv8S8a/RfRvN/iXjH+L6N9u8C8Z/xbRv93gXzL+nY/+7Qb/kvHvRvRvN/gXxr8U/dsN/oXxL0X/dp3OX5j5izh/+07nL8z8RZy/fafzF2b+Upy/fafzF2b+FnH+9p3OXzLz18X5K/l5/pKZvy7OX6nP6Xky5xHO6/yFmb9FnL99p/MXZv5SnL9Sv9P+yfSP0L/OX5j5izh/+075AYYfEPlhzSk/wPADIj+sOeUHGH6gyA9rTvkBhh+KyA9rTvkBhh9c5AfJz/wAww8u8oPU5/Q8mfMI55UfYPihiPyw5pQfYPiBIj9I/U77J9M/Qv/KDzD8gMgPa6JvNTdE0wt3FnSuTUzUM27TKf9K//uu+Fbg0/2n7jc5rvwr+p2+92Ir8O3DlQMaF/6V+Pbso2bg4yo+4Ljyr+RfuXyzGfi6yj/Q/My/ou+txa+aNV9Otao/pdbn9DyZ8wjnlX9FP3M/wv3KvxI39cPU77R/Mv0j9K/8K/oG/VjfqF/iXxj/Vt//MPcvUj4d5v6llG+HuX8p5eNh7l9K+XqY+5eMfwutz/qXUj4d5v6llG+HuX8p5eNh7l+kfD3M/QvjX9Uvmb8w87d6jvL5i5RPR/n8Rcq3o3z+IuXjUT5/KeXrUT5/ycxfp/XZ+Uspn47y+YuUb0f5/EXKx6N8/iLl61E+f2Hmr+qX8AMMP1S/m/QZPyDl00mf8QNSvuV4wg9I+XjSZ/yAlK8lv+UHGH5wWp/lB6R8yvkTfkDKt5M+4wekfCz1W35AyteTPuMHGH5Q/XruwRerpfIvfvn5nTK851d8LPruOdEvlX8xe/SVMvLptOh7cP54qfyL7v3PBpFvp0XfpSOvl8q/HG9GPp4WfZe+e7pU/uX8rcjXkr+49O+fA+Vfrq+l/Ou0PqfnyZxHOM/66v1k7ke4n/XV+snUD1O/0/7J9I/QP+vL+in/in7Kv6pf8v4G8/5WxRs+e39DyqcNn72/IeXbhs/e35DyccNn729I+brhs/c3mPc3p/XZ9zekfNrw2fsbUr5t+Oz9DSkfN3z2/oaUrxs+e3+DeX9T/ZL9A8z+oYq3fbZ/QMqnbZ/tH5Dybdtn+wekfNz22f6BUr6W/Hb/QGb/4LQ+u3+glE/bPts/IOXbts/2D0j5WOq3+wekfN322f4BZv+g+iX7M5j9WZW/47P9GVI+7fhsf0Yp33Z8tj+jlI87PtufUcrXkt/uz8jszwqtz+7PKOXTjs/2Z5Tybcdn+zNK+Vjqt/szpHzd8dn+DGZ/pvoJ/7qaf7fKsP+tZ4j3dv9bvYeXkU+XJG73v9V7fBn5dn1Qx+P+d3v2ZBn5eL3Jcbv/Xbk8V0a+Xmpp/vH+99biTBn2v1V9La1vvP815xHO2/2vuR/hfrv/NfXD1D/e/5r+Efq3+9+gX82/Qb+e+x/ZSRaV"}
  idx: {length: 960, packed: "eNpNj8OSGAAAxba2bdu2bdvc2rbbrW3b9te1byaHHN4kOb6CgoKCYv9XAVaUF6fDSvISdFhZXpIOq8hL0WFVeWk6rCYvQ4fV5WXpsIa8HB3WlJenw1p4BX7UhnXkleiwrrwyHdaTV6HD+vKqdNhAXo0OG8qr02EjeQ06bCyvSYdN5LXosClemx/NYHN5XTpsIa9Hhy3l9emwlbwBHbaWN6TDNvJGdNhW3pgO28mb0GF7eVM67IA340dH2Enegg47y1vSYRd5KzrsKm9Nh93kbeiwu7wtHfaQt6PDnvL2dNhL3oEOe+Md+dEH9pV3psN+8i502F/elQ4HyLvR4UB5dzocJO9Bh4PlPelwiLwXHQ6V96bDYXgffgyHI+T96HCkvD8djpIPoMPR8oF0OEY+iA7HygfT4Tj5EDocLx9KhxPkw+hwIj6cH5PgZPlIOpwiH0WHU+Wj6XCafAwdTpePpcMZ8nF0OFM+ng5nySfQ4Wz5RDqcg0/ix1w4Tz6FDufLp9LhAvk0Olwon06Hi+Qz6HCxfCYdLpHPosOl8tl0uEw+hw6X43P5sQKulM+nw1XyBXS4Wr6QDgvli+hwjXwxHa6VL6HDdfKldLhevowON8iX0+FGfAU/NsHN8lV0uEW+mg63ygvpcJt8DR1ul6+lwx3ydXS4U76eDnfJN9DhbvlGOtyDb+LHXrhPvoUO98u30uEB+TY6PCjfToeH5Dvo8LB8Jx0eke+iw6Py3XR4TL6HDo/je/lxAp6U76fDU/IDdHhafpAOz8gP0WGR/DAdnpUfocNz8qN0eF5+jA4vyI/T4UX8BD8uwcvyU3R4RX6aDq/Kz9DhNXkRHV6Xn6XDG/JzdHhTfp4Ob8kv0OFt+UU6vINf4sddeE9+hQ7vy6/S4QP5NTp8KL9Oh4/kN+jwsfwmHT6R36LDp/LbdPhMfocOn+N3+fECvpTfp8NX8gd0+Fr+kA7fyB/R4Vv5Yzp8J39Ch+/lT+nwg/wZHX6UP6fDT/gLfnyGX+Sv6PCr/DUdfpO/ocPv8rd0+EP+jg5/yt/T4S/5Bzr8Lf9Ih3/kn+jwL/4Pwo9c0A=="}
images:
  out: {format: rgba8, size: [64, 64], samples: 1, fill: [0.1, 0.1, 0.2, 1]}
  z: {format: depth24_stencil8, size: [64, 64], samples: 1, fill: 1}
programs:
  pre:
    vertex: |
      #version 450
      uniform mat4 mvp; uniform float scale = 1.3; in vec3 pos; in vec3 nrm; in vec2 tc;
      void main() { gl_Position = (mvp * mat4(mat3(scale))) * vec4(pos, 1.0); }
    fragment: |
      #version 450
      void main() {}
  p:
    vertex: |
      #version 450
      uniform mat4 mvp; uniform float scale = 1.3;
      in vec3 pos; in vec3 nrm; in vec2 tc;
      out vec3 P; out vec3 N; out vec2 uv;
      void main() { P = pos; N = nrm; uv = tc; gl_Position = mvp * vec4(pos * scale, 1.0); }
    fragment: |
      #version 450
      in vec3 P; in vec3 N; in vec2 uv; out vec4 o;
      void main() { o = vec4(normalize(N) * 0.5 + 0.5, 1); }
steps:
  - draw: {program: pre, depth: z, attributes: {pos: {buffer: verts, components: 3, stride: 32}, nrm: {buffer: verts, components: 3, stride: 32, offset: 12}, tc: {buffer: verts, components: 2, stride: 32, offset: 24}}, indices: idx, vertices: {count: 960}, uniforms: {mvp: [1.81514, 0.31704, 0.24488, 0.24390, 0.00000, 1.56814, -0.56691, -0.56464, 0.56149, -1.02490, -0.79163, -0.78847, 0.00000, 0.00000, 2.91202, 3.10000]}, bind: {}, state: {depth_test: less}}
  - draw: {program: p, color: out, depth: z, attributes: {pos: {buffer: verts, components: 3, stride: 32}, nrm: {buffer: verts, components: 3, stride: 32, offset: 12}, tc: {buffer: verts, components: 2, stride: 32, offset: 24}}, indices: idx, vertices: {count: 960}, uniforms: {mvp: [1.81514, 0.31704, 0.24488, 0.24390, 0.00000, 1.56814, -0.56691, -0.56464, 0.56149, -1.02490, -0.79163, -0.78847, 0.00000, 0.00000, 2.91202, 3.10000]}, state: {depth_test: equal, depth_write: false, blend: [one, one]}}
