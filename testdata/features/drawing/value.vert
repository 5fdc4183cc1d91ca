#version 450
in vec4 value;
flat out vec4 shown;
void main() { gl_Position = vec4(0, 0, 0, 1); shown = value; }
