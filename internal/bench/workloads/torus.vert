#version 450
uniform mat4 viewProjection;
uniform vec4 place; // the centre, and the scale
in vec3 position, normal;
in vec2 uv;
out vec3 surfaceNormal, surfacePoint;
out vec2 surfaceUV;

void main() {
    surfacePoint = position * place.w + place.xyz;
    surfaceNormal = normal;
    surfaceUV = uv;
    gl_Position = viewProjection * vec4(surfacePoint, 1.0);
}
