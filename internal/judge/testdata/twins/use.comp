#version 450
layout(local_size_x = 1) in;
SOURCE;
layout(std430) writeonly buffer Out { uint result; };

void main() { result = VALUE; }
