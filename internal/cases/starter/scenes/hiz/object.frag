#version 450
flat in uint index;
out uint id;

void main() { id = index + 1u; }
