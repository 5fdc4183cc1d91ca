package merge

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// An Outcome is a set of results of a comparison.
type Outcome uint8

// The results, for the incoming value against the stored one.
const (
	Below Outcome = 1 << iota
	Level
	Above
)

// Passing has the results that each test lets through.
var Passing = map[scene.Comparison]Outcome{
	scene.Less: Below, scene.Equal: Level, scene.LessEqual: Below | Level, scene.Greater: Above,
	scene.NotEqual: Below | Above, scene.GreaterEqual: Level | Above, scene.Always: Below | Level | Above,
}

func compare[T uint32 | float64](incoming, stored T) Outcome {
	switch {
	case incoming < stored:
		return Below
	case incoming > stored:
		return Above
	}
	return Level
}

const stencilMask = 0xFF

// A Test is one pass of the stencil and depth tests.
type Test struct {
	Depths simd.Register // gl_FragDepth, or nil for the triangle's own depth

	// OnlyFailures leaves the samples that pass unchanged, for a later pass to write (SM-6).
	OnlyFailures bool
}

// A tester tests samples of one triangle.
type tester struct {
	*Merger
	Test
	depth, stencil  scene.Channel // one that the format lacks has no bits
	largestDepth    float64       // its code, if depths are fixed-point
	isFixed, writes bool
	indices         simd.Register // of each lane's first word in a plane
	depthPasses     Outcome       // 0 without a depth test
	depthError      float64       // of the incoming depth
	primitive       uint32
	storedErrors    []float32 // of the plane being tested, or nil

	face          *scene.StencilFace // nil without a stencil test
	stencilPasses Outcome
}

// Test removes the samples that fail the stencil or the depth test, and updates both.
func (m *Merger) Test(b *raster.Batch, covered []simd.Mask, test Test) {
	if !m.TestsDepth() && !m.TestsStencil() {
		return
	}
	t := m.newTester(b, test)
	isCentral := !m.Multisampled() && m.Profile.Readings&scene.CentralSampleTests != 0
	located := -1
	for sample, lanes := range slices.Backward(covered) { // sample 0, which may decide for all, changes last
		if lanes.Empty() {
			continue
		}
		if point := min(sample, len(m.points)-1); point != located {
			located = point
			t.locate(b, m.points[point])
		}
		plane := m.Depth.Words[m.Depth.Cell(0, 0, sample)*m.Depth.TexelWords:]
		deciding := plane
		if isCentral {
			deciding = m.Depth.Words[m.Depth.Cell(0, 0, 0)*m.Depth.TexelWords:]
		}
		if !m.TestsStencil() && !m.borderlines.Pushed() && !isCentral && !test.OnlyFailures {
			t.testDepthAlone(b, lanes, plane)
			continue
		}
		if m.borderlines.Pushed() {
			t.storedErrors = m.Depth.DepthErrors[m.Depth.Cell(0, 0, sample)*m.Depth.TexelWords:]
		}
		for _, run := range b.Runs {
			t.aim(run.Triangle)
			t.testRun(run, lanes, plane, deciding)
		}
	}
}

func (m *Merger) newTester(b *raster.Batch, test Test) tester {
	t := tester{Merger: m, Test: test, writes: m.WritesDepth(), depthPasses: Passing[scene.Always], indices: m.indicesIn(m.Depth, b, m.Depth.TexelWords)}
	if m.TestsDepth() {
		t.depth, t.depthPasses = m.Depth.Channels[0], Passing[m.DepthTest]
	}
	if m.TestsStencil() {
		t.stencil = m.Depth.Channels[m.Depth.StencilChannel()]
	}
	t.isFixed, t.largestDepth = t.depth.Encoding == scene.Unorm, float64(t.depth.Mask())
	return t
}

func (t *tester) locate(b *raster.Batch, at scene.Point) {
	if t.Depths == nil {
		b.Depths(t.depths[:], at)
	} else {
		for lane, word := range t.Depths[:b.Lanes] {
			t.depths[lane] = float64(arith.Float(word))
		}
	}
	if t.LeastDepth > 0 || t.GreatestDepth < 1 {
		for lane, depth := range t.depths[:b.Lanes] {
			t.depths[lane] = min(max(clampDepth(depth), t.LeastDepth), t.GreatestDepth)
		}
	}
}

func (t *tester) aim(triangle *raster.Triangle) {
	t.primitive = uint32(triangle.Primitive)
	if t.Depths == nil {
		t.depthError = triangle.DepthError
	}
	if t.TestsStencil() {
		t.face = t.Face(triangle.Front)
		t.stencilPasses = Passing[t.face.Test]
	}
}

// testDepthAlone is [tester.testRun] for the common case, on whole registers.
func (t *tester) testDepthAlone(b *raster.Batch, lanes simd.Mask, plane []uint32) {
	count := simd.RoundUp(b.Lanes)
	incoming, stored, flags := t.packed.Words[0][:count], t.held.Words[0][:count], t.held.Words[1][:count]
	simd.Gather(stored, t.indices, plane, lanes)
	less, equal := arith.FLess, arith.FEqual
	if t.isFixed { // with equal stencil bits, the words compare as the depths do
		less, equal = arith.ULess, arith.Equal
		shift := t.depth.Shift & 31
		for lane, depth := range t.depths[:b.Lanes] {
			incoming[lane] = t.encode(clampDepth(depth))<<shift | stored[lane]&(1<<shift-1)
		}
	} else {
		simd.NarrowDepth(incoming, t.depths[:])
	}
	var isBelow, isLevel [raster.Lanes / 64]uint64
	t.do(less, flags, incoming, stored)
	simd.Test(flags, 31, t.spare)
	copy(isBelow[:], t.spare)
	if passes := t.depthPasses & (Level | Above); passes == Level || passes == Above { // else the two need not be told apart
		t.do(equal, flags, incoming, stored)
		simd.Test(flags, 31, t.spare)
		copy(isLevel[:], t.spare)
	}
	for i := range lanes {
		var passed uint64
		for bit, set := range [...]uint64{isBelow[i], isLevel[i], ^(isBelow[i] | isLevel[i])} {
			passed |= set & -uint64(t.depthPasses>>bit&1)
		}
		lanes[i] &= passed
	}
	if t.writes {
		simd.Scatter(incoming, t.indices, plane, lanes)
	}
}

func clampDepth(depth float64) float64 {
	switch {
	case !(depth > 0):
		return 0
	case depth > 1:
		return 1
	}
	return depth
}

func (t *tester) testRun(run raster.Run, lanes simd.Mask, plane, deciding []uint32) {
	for word := run.First >> 6; word<<6 < run.End; word++ {
		for rest := lanes[word] & simd.RangeBits(word, run.First, run.End); rest != 0; rest &= rest - 1 {
			lane := word<<6 + bits.TrailingZeros64(rest)
			index := t.indices[lane]
			passes := t.testSample(clampDepth(t.depths[lane]), index, plane[index:], deciding[index:])
			if !passes {
				lanes.Remove(lane)
			}
		}
	}
}

// testSample updates a sample, and reports whether it passed. Deciding is the sample that it is compared with.
func (t *tester) testSample(depth float64, index uint32, texel, deciding []uint32) bool {
	f := t.face
	if f != nil && compare(uint32(f.Ref&f.Mask), t.stencil.Get(deciding)&uint32(f.Mask))&t.stencilPasses == 0 {
		t.updateStencil(texel, f.Fail)
		return false
	}
	code := t.encode(depth)
	if t.testsDepth && t.compareDepths(depth, index, code, t.depth.Get(deciding))&t.depthPasses == 0 {
		if f != nil {
			t.updateStencil(texel, f.DepthFail)
		}
		return false
	}
	if t.OnlyFailures {
		return true
	}
	if t.writes {
		t.depth.Set(texel, code)
	}
	if t.writes && t.storedErrors != nil {
		t.storedErrors[index] = float32(t.depthError)
	}
	if f != nil {
		t.updateStencil(texel, f.Pass)
	}
	return true
}

func (t *tester) compareDepths(depth float64, index, code, stored uint32) Outcome {
	result := compare(code, stored)
	if !t.isFixed {
		result = compare(float64(arith.Float(code)), float64(arith.Float(stored)))
	}
	if !t.borderlines.Pushed() {
		return result
	}
	if depthError := t.depthError + float64(t.storedErrors[index]); result != Level || depthError > 0 && t.breaksTie(stored) {
		return t.compareBorderline(depth, depthError, code, stored)
	}
	return result
}

func (t *tester) encode(depth float64) uint32 {
	switch {
	case !t.isFixed:
		return arith.Word(float32(depth))
	case t.conversions.Pushed():
		low, high := arith.Codes(t.depth.Number, depth)
		return t.conversions.Pick(low, high, low)
	}
	return uint32(math.RoundToEven(depth * t.largestDepth))
}

// breaksTie decides, for each triangle anew, whether a driver finds two equal depths
// unequal. It may for a triangle whose vertices come in another order, and not for the next.
func (t *tester) breaksTie(stored uint32) bool {
	return t.borderlines.Push == scene.PushDown || t.borderlines.Push == scene.PushUp || t.borderlines.Sign(t.primitive, stored, 0) > 0
}

// compareBorderline compares near-equal depths as the pusher has it (NUM-7). Two equal
// depths on a level triangle never get here: a driver finds them equal too.
func (t *tester) compareBorderline(depth, depthError float64, code, stored uint32) Outcome {
	held := t.depth.Value(stored)
	margin := depthError + 2*t.depth.Step(depth)
	return compare(min(max(depth+float64(t.borderlines.Sign(code, stored)*margin), 0), 1), held)
}

func (t *tester) updateStencil(texel []uint32, op scene.StencilOp) {
	old := t.stencil.Get(texel)
	value := old
	switch op {
	case scene.SetZero:
		value = 0
	case scene.Replace:
		value = uint32(t.face.Ref)
	case scene.Increment:
		value = min(value+1, stencilMask)
	case scene.IncrementWrap:
		value++
	case scene.Decrement:
		value = max(value, 1) - 1
	case scene.DecrementWrap:
		value--
	case scene.Invert:
		value = ^value
	case scene.Keep:
	}
	t.stencil.Set(texel, old&^uint32(t.face.WriteMask)|value&uint32(t.face.WriteMask))
}
