package shadertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A player holds the state that a test's commands change, and the scene so far.
type player struct {
	*test
	scene   *scene.Scene
	sources sources
	fixed   fixedState
	line    *line // the current command

	bound        map[scene.Unit]string
	imageFormats map[scene.Unit]scene.Format // where they are not the texture's own
	textures     map[string]*texture
	uniforms     map[string][]float64
	blockSizes   map[string][]int // of arrays of uniform blocks
	opaqueArrays map[string]bool
	blockIndex   int
	activeUnit   int

	drawTarget, readTarget         framebuffer
	clearColor, clearDepth         []float64 // nil until set
	state                          scene.State
	depthTest                      scene.Comparison
	testsDepth, isTwoSided, isFlat bool
	clipPlanes                     [maxClipPlanes][4]float64
	texCoord                       []float64                  // of unit 0, if it has been set
	attributes                     map[string]scene.Attribute // from [vertex data]

	probesOnlyBuffers bool
	tolerance         [4]float64
	pending           []scene.Check   // probes of the current content
	probed            map[string]bool // by resource
	inUse             map[string]bool // resources that a step has had, and whose initial content is therefore final

	resourceBytes, bindings int // totals so far, held to the limits
}

const (
	window      = "window"
	depthBuffer = "depth"
)

// commands lists the commands of a script by their first words. A phrase must precede any shorter one that it
// starts with.
var commands = []struct {
	phrase string
	play   func(*player, *line)
}{
	{"link error", func(*player, *line) {}},
	{"link success", func(*player, *line) {}},
	{"clear color", func(p *player, l *line) { p.clearColor = l.floats(4) }},
	{"clear depth", func(p *player, l *line) { p.clearDepth = l.floats(1) }},
	{"clear", (*player).clear},
	{"enable", func(p *player, l *line) { p.enable(l, true) }},
	{"disable", func(p *player, l *line) { p.enable(l, false) }},
	{"ortho", (*player).ortho},
	{"frustum", (*player).frustum},
	{"clip plane", (*player).clipPlane},
	{"color", func(p *player, l *line) { p.setUniform(colorUniform, l.floats(4)...) }},
	{"texcoord", (*player).textureCoordinate},
	{"shade model", func(p *player, l *line) {
		p.isFlat = choose(l, "shade model", map[string]bool{"flat": true, "smooth": false})
	}},
	{"provoking vertex", (*player).provokingVertex},
	{"depthfunc", func(p *player, l *line) { p.depthTest = comparison(l) }},
	{"viewport indexed", (*player).viewport},
	{"polygon mode", (*player).polygonMode},
	{"fb", (*player).bindFramebuffer},
	{"blit", (*player).blit},
	{"memory barrier", (*player).memoryBarrier},
	{"compute", (*player).compute},
	{"draw rect", func(p *player, l *line) { p.drawRect(l, 1) }},
	{"draw instanced rect", func(p *player, l *line) { p.drawRect(l, l.integer(0, maxCount)) }},
	{"draw arrays", (*player).drawArrays},
	{"draw elements base vertex", (*player).drawElements},
	{"uniform", (*player).uniform},
	{"ubo array index", func(p *player, l *line) { p.blockIndex = l.integer(0, maxUnit) }},
	{"texture", (*player).texture},
	{"texparameter", (*player).textureParameter},
	{"image texture", (*player).imageTexture},
	{"atomic counters", func(p *player, l *line) { p.allocate(scene.Unit{Kind: scene.CounterUnit}, 4*l.integer(1, maxCount)) }},
	{"atomic counter", (*player).atomicCounter},
	{"ssbo", (*player).storageBuffer},
	{"tolerance", func(p *player, l *line) { p.tolerance = [4]float64(l.floats(4)) }},
	{"probe warn", func(*player, *line) {}}, // it cannot fail a test
	{"probe", (*player).probe},
	{"relative probe", (*player).relativeProbe},
}

// otherCommands are the first words of the commands that scenes cannot express.
var otherCommands = strings.Fields(`active blend block depth draw fbfetch hint light newlist endlist calllist deletelist
	parameter patch program resident subuniform verify vertex viewport xfb`)

// defaultTolerance is how far a probed channel may be off.
var defaultTolerance = [4]float64{0.01, 0.01, 0.01, 0.01}

// play runs the script, and returns the scene that it describes.
func (t *test) play() *scene.Scene {
	fixed := t.fixedState()
	program, all := t.program(fixed)
	p := &player{
		test: t, sources: all, fixed: fixed, line: &line{Line: scene.Line{Origin: t.start}},
		scene: &scene.Scene{
			Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{},
			Programs: map[string]*scene.Program{programName: program}, MustCompile: program.ExpectLinkError,
		},
		bound: map[scene.Unit]string{}, uniforms: map[string][]float64{}, blockSizes: blockSizes(all), opaqueArrays: opaqueArrays(all),
		imageFormats: map[scene.Unit]scene.Format{}, textures: map[string]*texture{}, depthTest: scene.Less,
		drawTarget: framebuffer{{Resource: window}}, readTarget: framebuffer{{Resource: window}}, tolerance: defaultTolerance, probesOnlyBuffers: t.probesOnlyBuffers(),
		probed: map[string]bool{}, inUse: map[string]bool{},
	}
	if program.ExpectLinkError {
		return p.scene
	}
	p.project(-1, 1, -1, 1, 1)
	p.setUniform(colorUniform, 1, 1, 1, 1)
	for unit := range maxTextureCoordinates {
		p.setUniform(texCoordUniform(unit), 0, 0, 0, 1)
	}
	p.loadVertexData()
	for _, command := range t.commands {
		p.line = command
		p.playCommand(command)
	}
	p.scene.Checks = append(p.scene.Checks, p.pending...)
	p.ignoreScratch()
	return p.scene
}

func (p *player) playCommand(l *line) {
	var phrases []string
	for _, command := range commands {
		if l.accept(command.phrase) {
			command.play(p, l)
			return
		}
		phrases = append(phrases, command.phrase)
	}
	if slices.Contains(otherCommands, l.words[0]) {
		l.unsupported("the command `%s`", strings.Join(l.words[:min(2, len(l.words))], " "))
	}
	l.fail("there is no command `%s`; %s", l.words[0], scene.Suggest(l.words[0], phrases))
}

// addWork adds a step that may change resources, after saving what earlier probes look at.
func (p *player) addWork(step scene.Step) {
	p.keepProbedContent()
	p.add(step)
}

func (p *player) add(step scene.Step) {
	step.Position = p.line.Origin
	p.scene.Steps = append(p.scene.Steps, step)
}

// barrier adds a barrier, or merges it into the one before. None is needed ahead of the first step.
func (p *player) barrier(bits scene.Barrier) {
	if last := len(p.scene.Steps) - 1; last >= 0 && p.scene.Steps[last].Barrier != 0 {
		p.scene.Steps[last].Barrier |= bits
	} else if last >= 0 {
		p.add(scene.Step{Barrier: bits})
	}
}

func (p *player) memoryBarrier(l *line) {
	for name := range strings.SplitSeq(strings.Join(l.words, ""), "|") {
		bit, ok := scene.ParseBarrier(name)
		if !ok {
			l.fail("there is no barrier bit `%s`", name)
		}
		p.barrier(bit)
	}
}

// call returns the current bindings and uniforms.
func (p *player) call() scene.Call {
	p.bindings += 1 + len(p.bound) + len(p.uniforms)
	if p.bindings > maxBindings {
		p.line.unsupported("tests whose steps have more than %d uniforms and bindings in all", maxBindings)
	}
	call := scene.Call{Program: programName, Bind: map[string]string{}, Views: map[string]scene.View{}, Uniforms: maps.Clone(p.uniforms)}
	for unit, name := range p.bound {
		call.Bind[unit.String()], p.inUse[name] = name, true
		if view := p.view(unit); view != (scene.View{}) {
			call.Views[unit.String()] = view
		}
	}
	if first := (scene.Unit{Kind: scene.TextureUnit}); p.bound[first] == "" && p.sources.mention("sampler2D") {
		call.Bind[first.String()] = p.absentTexture()
	}
	return call
}

const maxCount = 1 << 24

func (p *player) compute(l *line) {
	if l.accept("group size") {
		l.unsupported("variable workgroup sizes")
	}
	groups := [3]int{l.integer(0, maxCount), l.integer(0, maxCount), l.integer(0, maxCount)}
	p.barrier(scene.AllBarriers)
	p.addWork(scene.Step{Dispatch: &scene.Dispatch{Call: p.call(), Groups: groups}})
	p.barrier(scene.AllBarriers)
}

// newName names a new resource after the line that makes it, and counts its size.
func (p *player) newName(kind string, bytes int) string {
	p.countBytes(bytes)
	return fmt.Sprintf("%s_line%d", kind, p.line.Origin.Line)
}

// countBytes adds to the size of the test's resources, and refuses the test once that passes the limit.
func (p *player) countBytes(bytes int) {
	p.resourceBytes += bytes
	if p.resourceBytes > maxResourceBytes {
		p.line.unsupported("tests with more than %d MiB of images and buffers, counting a copy for each round of probes", maxResourceBytes>>20)
	}
}
