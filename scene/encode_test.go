package scene

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func reload(t rapid.TB, s *Scene) (*Scene, string) {
	t.Helper()
	text, err := s.Encode()
	if err != nil {
		t.Fatal(err)
	}
	cases, err := Loader{}.Parse("written.yaml", text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	loaded, err := cases[0].Load()
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return loaded, string(text)
}

var sameMeaning = cmp.Options{
	cmpopts.IgnoreTypes(Position{}), cmpopts.EquateEmpty(), cmpopts.EquateNaNs(),
	cmp.Transformer("content", func(b Buffer) []any { return []any{b.Record, b.Length, b.Initial()} }),
	cmp.Transformer("text", func(s Shader) string { return string(s.Stage) + strings.TrimRight(s.Text(), " \t\n") }),
}

func TestEncodeKeepsAwkwardTextAndContent(t *testing.T) {
	for seed := range 120 {
		s := rapid.Custom(anyScene).Example(seed)
		loaded, text := reload(t, s)
		if diff := cmp.Diff(s, loaded, sameMeaning); diff != "" {
			t.Fatalf("seed %d (-written +read):\n%s\n%s", seed, diff, text)
		}
	}
}

func TestEncodeWritesWhatAPersonWould(t *testing.T) {
	const text = `version: 1
about: Two records, of which the count lets one through.
rules: [IC-1]
buffers:
  commands:
    data: [
      3, 1, 0, 0,
      3, 1, 3, 0,
      3, 1, 6, 0]
  corners: {type: float, length: 1000000, random: {seed: 7, min: -1, max: 1}}
  count: {data: [1]}
  tints: {type: float, length: 400, fill: [0.1, 0.2, 0.3, 1]}
images:
  color: {format: rgba8, size: [1, 1], data: [0, 0.2, 0.5, 1]}
programs:
  main:
    vertex: |
      #version 450

      void main() { gl_Position = vec4(0.0); }
    fragment: |
      #version 450
      void main() {}
steps:
  - barrier: [command]
  - draw: {program: main, color: [color], indirect: {commands: commands, count: count, max: 2}}
checks:
  - {image: color, pixel: [0, 0], equals: [0]}
`
	cases, err := Loader{}.Parse("typed.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	if _, written := reload(t, s); written != text {
		t.Error(cmp.Diff(text, written))
	}
}

func TestEncodeDisarmsPlaceholdersAndStrayBytes(t *testing.T) {
	shader := NewShader(Compute, "// caf\xe9 costs ${price}\nvoid main() {}\n", Position{})
	loaded, _ := reload(t, &Scene{Programs: map[string]*Program{"p": {Shaders: []Shader{shader}}}})
	if got, want := loaded.Programs["p"].Shaders[0].Text(), "// caf\ufffd costs $ {price}\nvoid main() {}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEncodeRefusesWhatWouldNotLoad(t *testing.T) {
	s := &Scene{Steps: []Step{{Clear: &Clear{Resource: "absent", Value: []float64{0}}}}}
	if _, err := s.Encode(); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v, want an error that names the missing buffer", err)
	}
}

func TestPackedContentIsChecked(t *testing.T) {
	for packed, want := range map[string]string{
		"not base64":          "is not zlib data",
		pack(make([]byte, 4)): "does not hold the 8 bytes",
		pack(make([]byte, 9)): "does not hold the 8 bytes",
	} {
		_, err := load(fmt.Appendf(nil, "{version: 1, buffers: {b: {length: 2, packed: %q}}, steps: [{barrier: all}]}", packed))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", packed, err, want)
		}
	}
}

// A chooser draws the parts of a valid scene.
type chooser struct{ *rapid.T }

func (c chooser) upTo(n int) int { return rapid.IntRange(0, n).Draw(c.T, "") }
func (c chooser) coin() bool     { return rapid.Bool().Draw(c.T, "") }
func (c chooser) unit() float64  { return rapid.Float64Range(0, 1).Draw(c.T, "") }
func (c chooser) rect() *Rect    { return &Rect{c.upTo(4) - 2, c.upTo(4), c.upTo(9), c.upTo(9)} }

func choose[T any](c chooser, among ...T) T { return rapid.SampledFrom(among).Draw(c.T, "") }

func perhaps[T any](c chooser, value T) (chosen T) { return choose(c, chosen, value) }

func (c chooser) text(pieces ...string) string {
	pieces = append(pieces, "a", "é", "#", ": ", "- ", `"`, "'", `\`, "{", "]", ",", "null", "*", "&", "|", "1", "~", "<<", "%", "? ")
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12).Draw(c.T, ""), "") + "z"
}

func anyScene(t *rapid.T) *Scene {
	c := chooser{t}
	s := &Scene{
		About: perhaps(c, c.text()), Rules: perhaps(c, []RuleID{"IL-1", "SM-19"}), SubgroupSizes: perhaps(c, []int{4, 32}),
		Control: perhaps(c, map[string]string{"LOCK": c.text()}),
		Buffers: map[string]*Buffer{"words": {Record: []Number{Uint}, Length: 8}, "null": c.buffer(), c.text(): c.buffer()},
		Images: map[string]*Image{
			"texture": c.image(), "color": NewImage(RGBA8, 4, 3), "depth": NewImage(Depth24Stencil8, 4, 3), "many": NewImage(RGBA8, 4, 3),
		},
		Programs: map[string]*Program{"draw": c.program(Vertex, Fragment, Fragment), "compute": c.program(Compute), "bad": c.program(Compute)},
	}
	s.Allow = perhaps(c, []Waiver{{Rule: "MEM-7", Why: c.text()}, {Rule: "VAL-3", Why: "flat, so harmless"}})
	s.Programs["bad"].ExpectLinkError = true
	s.Images["many"].Samples, s.Images["many"].RoundUp = 4, c.coin()
	dispatch := choose(c, Dispatch{Groups: [3]int{c.upTo(9), 1, 2}}, Dispatch{Groups: [3]int{1, 1, 1}, Indirect: "words", IndirectOffset: 4 * c.upTo(2)})
	dispatch.Call = c.call("compute")
	s.Steps = []Step{
		{Clear: &Clear{Resource: choose(c, "words", "color"), Value: choose(c, []float64{1}, []float64{1, 0})}},
		{Copy: &Transfer{From: "words", To: "null"}},
		{Resolve: &Transfer{From: "many", To: "color"}},
		{Barrier: choose(c, AllBarriers, CommandBarrier, UniformBarrier|FramebufferBarrier)},
		{Dispatch: &dispatch},
		{Draw: c.draw()},
	}
	s.Checks = []Check{
		{Resource: "words", Plane: EveryPlane, At: c.upTo(3), OneOf: [][]float64{{1, math.MaxUint32}, {-1, 4}}, Alternatives: true},
		{Resource: "words", Plane: EveryPlane, At: c.upTo(1), Unordered: &List{2, "words", c.upTo(7), c.upTo(3)}},
		{Resource: "many", Plane: c.upTo(4) - 1, OneOf: [][]float64{{c.unit()}}, Region: perhaps(c, &Rect{1, 1, 1 + c.upTo(1), 1})},
		{Resource: "texture", Plane: EveryPlane, Tolerance: perhaps(c, c.unit()), Ignore: c.coin()},
	}
	return s
}

func (c chooser) buffer() *Buffer {
	b := &Buffer{Length: choose(c, 1, 3, 7, 40, 300)}
	for range 1 + c.upTo(2) {
		b.Record = append(b.Record, choose(c, Uint, Int, Float, Ushort, Ubyte, Short, Half))
	}
	switch c.upTo(4) {
	case 0:
		b.Data = b.Filled([]float64{float64(c.upTo(9)), 2})
	case 1:
		b.Random = &Random{uint64(c.upTo(9)), 1, 200}
		b.Data = b.random(choose(c, b.Random.Seed, 99), 1, 200) // a stale recipe must not be believed
	case 2, 3:
		b.Data = b.Initial()
		for i := range min(b.Length, 40) {
			b.Set(b.Data, i, rapid.Uint32().Draw(c.T, ""))
		}
	}
	return b
}

func (c chooser) image() *Image {
	m := NewImage(choose(c, Formats()...), 1+c.upTo(4), 1+c.upTo(2))
	m.Shape = choose(c, Flat, Array, Volume)
	if m.Format.IsDepth() || m.Format.IsCompressed() {
		m.Shape = Flat
	} else if m.Shape != Flat {
		m.Layers += c.upTo(2)
	}
	scramble := func() {
		m.Data = m.Initial()
		for i := range m.Texels() {
			for _, channel := range m.Format.Channels() {
				channel.Set(m.Data[i*m.Format.TexelWords():], rapid.Uint32().Draw(c.T, "")&channel.Mask())
			}
		}
	}
	if c.coin() {
		scramble()
	} else {
		m.Fill = perhaps(c, []float64{1})
	}
	filter := func() Filter {
		return choose(c, Nearest, map[bool]Filter{true: Nearest, false: Linear}[m.Format.IsInteger()])
	}
	if c.coin() {
		m.AddMipmaps()
		if m.Levels > 1 {
			m.Sampler.Mip = filter()
		}
		if m.Data != nil && c.coin() {
			scramble()
		}
	}
	m.Sampler.Min, m.Sampler.Mag, m.Sampler.Border[0] = filter(), filter(), float64(c.upTo(1))
	for axis := range m.Sampler.Wrap {
		m.Sampler.Wrap[axis] = choose(c, Repeat, MirroredRepeat, ClampToEdge, ClampToBorder)
	}
	return m
}

func (c chooser) program(stages ...Stage) *Program {
	p := &Program{Defines: perhaps(c, map[string]string{"EMPTY": "", "F(x)": c.text(), "N": choose(c, "1.0", "0x10u", "010", "1e3", "true")})}
	for _, stage := range stages {
		source := c.text("\n", "\n", "\n\n", "  ", "\t", " \n", "\f", "---", "...") + choose(c, "", "\n", " \n\n")
		p.Shaders = append(p.Shaders, NewShader(stage, source, Position{}))
	}
	return p
}

func (c chooser) call(program string) Call {
	return Call{
		Program: program,
		Bind:    perhaps(c, map[string]string{"Block[1]": "null", "texture:2": "texture"}),
		Uniforms: perhaps(c, map[string][]float64{
			"a.b[0]": {rapid.Float64().Draw(c.T, "")}, "v": {math.NaN(), math.Inf(-1), math.Inf(1), math.MaxUint32, 1e21},
		}),
	}
}

func (c chooser) draw() *Draw {
	d := &Draw{
		Call: c.call("draw"), Color: perhaps(c, []string{"color"}), Depth: perhaps(c, "depth"), Width: 4, Height: 3,
		Indices: perhaps(c, "words"), Topology: choose(c, Triangles, TriangleStrip, TriangleFan), State: c.state(),
		Attributes:   perhaps(c, map[string]Attribute{"m[1]": {Buffer: "words", Type: Uint, Components: 1 + c.upTo(3), Offset: 4 * c.upTo(1), Stride: 4 + 4*c.upTo(3)}}),
		ExpectErrors: perhaps(c, []GLError{NoError, InvalidValue}),
	}
	if len(d.Attachments()) == 0 {
		d.Samples = choose(c, 1, 8)
	}
	if c.coin() {
		d.Vertices = Vertices{Count: c.upTo(9), First: c.upTo(2), Instances: c.upTo(2), BaseInstance: c.upTo(2)}
		d.Leftover = perhaps(c, map[Target]string{ParameterTarget: "words"})
		if d.Indices != "" {
			d.Vertices.BaseVertex = -c.upTo(2)
		}
		return d
	}
	d.Indirect = &Indirect{Commands: "words", Offset: c.upTo(4), Stride: c.upTo(40) - 4, Count: perhaps(c, "null"), Max: c.upTo(3) - 1}
	d.Unbound = perhaps(c, []Target{IndirectTarget, VertexArrayTarget})
	if d.Indirect.Count != "" {
		d.Indirect.CountOffset = c.upTo(4)
	}
	return d
}

func (c chooser) state() State {
	face := func() StencilFace {
		op := func() StencilOp { return choose(c, Keep, SetZero, IncrementWrap, Invert) }
		return StencilFace{choose(c, Always, Equal), uint8(c.upTo(255)), choose[uint8](c, 255, 3), choose[uint8](c, 255, 0), op(), op(), op()}
	}
	function := func() BlendFunction {
		return BlendFunction{choose(c, Add, Max), choose(c, One, SrcAlpha), choose(c, Zero, ConstantColor)}
	}
	front := face()
	s := State{
		Viewport: perhaps(c, c.rect()), Scissor: perhaps(c, c.rect()), Cull: choose(c, "", Back, FrontAndBack), Clockwise: c.coin(),
		NoMultisample: c.coin(), SampleMask: c.coin(), SampleCoverage: perhaps(c, &SampleCoverage{c.unit(), c.coin()}),
		SampleShading: perhaps(c, c.unit()), AlphaToCoverage: c.coin(), AlphaToOne: c.coin(),
		Stencil: perhaps(c, &Stencil{front, choose(c, front, face())}), DepthTest: choose(c, "", Never, GreaterEqual), NoDepthWrite: c.coin(),
		Blend:          perhaps(c, &Blend{function(), function(), [4]float64{2: perhaps(c, c.unit())}}),
		MaskedChannels: [4]bool{c.coin(), false, c.coin(), c.coin()},
	}
	if s.SampleMask {
		s.ClearedSamples = rapid.Uint64().Draw(c.T, "")
	}
	return s
}
