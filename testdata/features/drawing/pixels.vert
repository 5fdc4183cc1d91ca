#version 450
// Takes positions in the pixels of a viewport of 8×8.
in vec4 at;
flat out int vertex;
out float smoothVertex;
void main() {
    gl_Position = vec4(at.xy / 4.0 - 1.0, at.z, 1.0) * at.w;
    vertex = gl_VertexID;
    smoothVertex = float(gl_VertexID);
}
