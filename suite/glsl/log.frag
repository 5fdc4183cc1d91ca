#version 450
// For a target of one pixel. Each triangle adds to the row of its draw, or to the last row:
//
//     1, gl_DrawID, gl_VertexID of its last vertex, gl_InstanceID, gl_BaseVertex, gl_BaseInstance
layout(std430) buffer Log { int rows[][6]; };
flat in int draw;
flat in ivec4 parameters;

void main() {
    int row = clamp(draw, 0, rows.length() - 1);
    atomicAdd(rows[row][0], 1);
    atomicAdd(rows[row][1], draw);
    for (int i = 0; i < 4; i++) atomicAdd(rows[row][2 + i], parameters[i]);
}
