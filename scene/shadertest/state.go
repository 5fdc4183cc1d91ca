package shadertest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

const maxClipPlanes = 8

// clipPlaneIndex reads a name such as GL_CLIP_PLANE2.
func clipPlaneIndex(name string) (int, bool) {
	index, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(name, "GL_CLIP_PLANE"), "GL_CLIP_DISTANCE"))
	return index, err == nil && strings.HasPrefix(name, "GL_CLIP_") && 0 <= index && index < maxClipPlanes
}

const twoSide = "GL_VERTEX_PROGRAM_TWO_SIDE"

func (p *player) enable(l *line, on bool) {
	name := l.word()
	switch plane, isPlane := clipPlaneIndex(name); {
	case isPlane && on:
		p.state.ClipDistances |= 1 << plane
	case isPlane:
		p.state.ClipDistances &^= 1 << plane
	case name == "GL_DEPTH_TEST":
		p.testsDepth = on
	case name == "GL_PROGRAM_POINT_SIZE":
		p.state.ProgramPointSize = on
	case name == twoSide:
		p.isTwoSided = on
	case on:
		l.unsupported("enabling %s", name)
	}
}

var comparisons = map[string]scene.Comparison{
	"never": scene.Never, "less": scene.Less, "equal": scene.Equal, "lequal": scene.LessEqual,
	"greater": scene.Greater, "notequal": scene.NotEqual, "gequal": scene.GreaterEqual, "always": scene.Always,
}

// comparison reads a function, spelt as less or as GL_LESS.
func comparison(l *line) scene.Comparison {
	if len(l.words) > 0 {
		l.words[0] = strings.ToLower(strings.TrimPrefix(l.words[0], "GL_"))
	}
	return choose(l, "comparison", comparisons)
}

func (p *player) provokingVertex(l *line) {
	p.state.FirstProvokes = choose(l, "provoking vertex", map[string]bool{"first": true, "last": false})
}

func (p *player) viewport(l *line) {
	if l.bits() != 0 {
		l.unsupported("arrays of viewports")
	}
	var sides [4]int
	for i, side := range l.floats(4) {
		sides[i] = int(min(max(side, -maxImageSide), maxImageSide))
		if float64(sides[i]) != side {
			l.unsupported("viewports with fractions, or past %d pixels", maxImageSide)
		}
	}
	p.state.Viewport = &scene.Rect{X: sides[0], Y: sides[1], Width: sides[2], Height: sides[3]}
}

func (p *player) polygonMode(l *line) {
	l.word()
	if mode := l.word(); mode != "GL_FILL" {
		l.unsupported("the polygon mode %s", mode)
	}
}

// setUniform sets a uniform that stands for fixed-function state, if a shader has it.
func (p *player) setUniform(name string, values ...float64) {
	if bare, _, _ := strings.Cut(name, "["); p.sources.mention(bare) {
		p.uniforms[name] = values
	}
}

func (p *player) ortho(l *line) {
	box := []float64{0, float64(p.width), 0, float64(p.height)}
	if len(l.words) > 0 {
		box = l.floats(4)
	}
	p.project(box[0], box[1], box[2], box[3], -1)
}

// project sets the projection to one that shows a rectangle, and scales depth.
func (p *player) project(left, right, bottom, top, depthScale float64) {
	width, height := right-left, top-bottom
	p.setUniform(projectionUniform, 2/width, 0, 0, 0, 0, 2/height, 0, 0, 0, 0, depthScale, 0, -(right+left)/width, -(top+bottom)/height, 0, 1)
}

// frustum sets the projection as glFrustum does.
func (p *player) frustum(l *line) {
	v := l.floats(6)
	left, right, bottom, top, near, far := v[0], v[1], v[2], v[3], v[4], v[5]
	x, y := 2*near/(right-left), 2*near/(top-bottom)
	a, b := (right+left)/(right-left), (top+bottom)/(top-bottom)
	c, d := -(far+near)/(far-near), -2*far*near/(far-near)
	p.setUniform(projectionUniform, x, 0, 0, 0, 0, y, 0, 0, a, b, c, -1, 0, 0, d, 0)
}

func (p *player) clipPlane(l *line) {
	index := l.integer(0, maxClipPlanes-1)
	p.clipPlanes[index] = [4]float64(l.floats(4))
	p.setUniform(fmt.Sprintf("%s[%d]", planesUniform, index), p.clipPlanes[index][:]...)
}

func (p *player) textureCoordinate(l *line) {
	unit, value := l.integer(0, maxTextureCoordinates-1), l.floats(4)
	if unit == 0 {
		p.texCoord = value
	}
	p.setUniform(texCoordUniform(unit), value...)
}

// setDrawUniforms sets the uniforms that depend on several commands, just before a draw.
func (p *player) setDrawUniforms() {
	for i := range p.fixed.clipPlanes {
		plane := [4]float64{3: 1} // a plane that clips nothing
		if p.state.ClipDistances>>i&1 != 0 {
			plane = p.clipPlanes[i]
		}
		p.setUniform(fmt.Sprintf("%s[%d]", clippersUniform, i), plane[:]...)
	}
	twoSided := 0.0
	if p.isTwoSided {
		twoSided = 1
	}
	p.setUniform(twoSidedUniform, twoSided)
	if p.sources.mention(depthModeUniform) {
		p.setUniform(depthModeUniform, p.depthMode()...)
	}
}
