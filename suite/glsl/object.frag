#version 450
flat in uint object;
out uint number;

void main() { number = object + 1u; }
