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

const (
	largestDepth = 1<<24 - 1
	stencilBits  = 8
	stencilMask  = 1<<stencilBits - 1
)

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
	isFixed, writes bool
	depthPasses     Outcome // 0 without a depth test
	doubt           float64 // of the incoming depth
	primitive       uint32
	storedDoubts    []float32 // of the plane being tested, or nil

	face          *scene.StencilFace // nil without a stencil test
	stencilPasses Outcome
}

// Test removes the samples that fail the stencil or the depth test, and updates both.
func (m *Merger) Test(b *raster.Batch, covered []simd.Mask, test Test) {
	if !m.TestsDepth() && !m.TestsStencil() {
		return
	}
	t := tester{Merger: m, Test: test, isFixed: m.Depth.Format == scene.Depth24Stencil8, writes: m.TestsDepth() && !m.NoDepthWrite}
	if t.depthPasses = Passing[m.DepthTest]; !m.TestsDepth() {
		t.depthPasses = Passing[scene.Always]
	}
	isCentral := !m.Multisampled() && m.Profile.Readings&scene.CentralSampleTests != 0
	planeSize, located := m.Depth.Width*m.Depth.Height, -1
	for sample, lanes := range slices.Backward(covered) { // sample 0, which may decide for all, changes last
		if lanes.Empty() {
			continue
		}
		if point := min(sample, len(m.points)-1); point != located {
			located = point
			t.locate(b, m.points[point])
		}
		plane := m.Depth.Words[sample*planeSize:]
		deciding := plane
		if isCentral {
			deciding = m.Depth.Words
		}
		if !m.TestsStencil() && !m.doubts.Pushed() && !isCentral && !test.OnlyFailures {
			t.testDepthAlone(b, lanes, plane)
			continue
		}
		if m.doubts.Pushed() {
			t.storedDoubts = m.Depth.DepthDoubts[sample*planeSize:]
		}
		for _, run := range b.Runs {
			t.aim(run.Triangle)
			t.testRun(b, run, lanes, plane, deciding)
		}
	}
}

func (t *tester) locate(b *raster.Batch, at scene.Point) {
	if t.Depths == nil {
		b.Depths(t.depths[:], at)
		return
	}
	for lane, word := range t.Depths[:b.Lanes] {
		t.depths[lane] = float64(arith.Float(word))
	}
}

func (t *tester) aim(triangle *raster.Triangle) {
	if t.primitive = uint32(triangle.Primitive); t.Depths == nil {
		t.doubt = triangle.DepthDoubt
	}
	if t.TestsStencil() {
		if t.face = &t.Stencil.Back; triangle.Front {
			t.face = &t.Stencil.Front
		}
		t.stencilPasses = Passing[t.face.Test]
	}
}

// testDepthAlone is [tester.testRun] for the common case, on whole registers.
func (t *tester) testDepthAlone(b *raster.Batch, lanes simd.Mask, plane []uint32) {
	count := simd.RoundUp(b.Lanes)
	incoming, stored, flags := t.packed.Words[0][:count], t.held.Words[0][:count], t.held.Words[1][:count]
	simd.Gather(stored, b.Pixel, plane, lanes)
	less, equal := arith.FLess, arith.FEqual
	if t.isFixed { // with equal stencil bits, the words compare as the depths do
		less, equal = arith.ULess, arith.Equal
		for lane, depth := range t.depths[:b.Lanes] {
			incoming[lane] = t.encode(clampDepth(depth))<<stencilBits | stored[lane]&stencilMask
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
		simd.Scatter(incoming, b.Pixel, plane, lanes)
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

func (t *tester) testRun(b *raster.Batch, run raster.Run, lanes simd.Mask, plane, deciding []uint32) {
	for word := run.First >> 6; word<<6 < run.End; word++ {
		for rest := lanes[word] & simd.RangeBits(word, run.First, run.End); rest != 0; rest &= rest - 1 {
			lane := word<<6 + bits.TrailingZeros64(rest)
			pixel, doubt := b.Pixel[lane], t.doubt
			if t.storedDoubts != nil {
				doubt += float64(t.storedDoubts[pixel])
			}
			texel, passed := t.testSample(t.depths[lane], doubt, plane[pixel], deciding[pixel])
			if !passed {
				lanes.Remove(lane)
			}
			if !passed || !t.OnlyFailures {
				plane[pixel] = texel
			}
			if passed && t.writes && !t.OnlyFailures && t.storedDoubts != nil {
				t.storedDoubts[pixel] = float32(t.doubt)
			}
		}
	}
}

// testSample returns a sample's new content, and whether it passed. Deciding is
// the content that it is compared with, and doubt is that of both depths together.
func (t *tester) testSample(depth, doubt float64, texel, deciding uint32) (_ uint32, passed bool) {
	if f := t.face; f != nil && compare(uint32(f.Ref&f.Mask), deciding&uint32(f.Mask))&t.stencilPasses == 0 {
		return t.updateStencil(texel, f.Fail), false
	}
	depth = clampDepth(depth)
	code, stored := t.encode(depth), deciding
	var result Outcome
	if t.isFixed {
		stored >>= stencilBits
		result = compare(code, stored)
	} else {
		result = compare(float64(arith.Float(code)), float64(arith.Float(stored)))
	}
	if t.doubts.Pushed() && (result != Level || doubt > 0 && t.breaksTie(deciding)) {
		result = t.doubtful(depth, doubt, code, stored)
	}
	if passed = result&t.depthPasses != 0; passed && t.writes && t.isFixed {
		texel = code<<stencilBits | texel&stencilMask
	} else if passed && t.writes {
		texel = code
	}
	switch {
	case t.face == nil:
		return texel, passed
	case passed:
		return t.updateStencil(texel, t.face.Pass), true
	}
	return t.updateStencil(texel, t.face.DepthFail), false
}

func (t *tester) encode(depth float64) uint32 {
	switch {
	case !t.isFixed:
		return arith.Word(float32(depth))
	case t.arithmetic.Pushed():
		low, high := arith.Codes(t.Depth.Channels[0].Number, depth)
		return t.arithmetic.Pick(low, high, low)
	}
	return uint32(math.RoundToEven(depth * largestDepth))
}

// breaksTie decides, for each triangle anew, whether a driver finds two equal depths
// unequal. It may for a triangle whose vertices come in another order, and not for the next.
func (t *tester) breaksTie(stored uint32) bool {
	return t.doubts.Push == scene.PushDown || t.doubts.Push == scene.PushUp || t.doubts.Sign(t.primitive, stored, 0) > 0
}

// doubtful compares near-equal depths as the lean has it (NUM-7). Two equal
// depths on a level triangle never get here: a driver finds them equal too.
func (t *tester) doubtful(depth, doubt float64, code, stored uint32) Outcome {
	held := t.Depth.Channels[0].Value(stored)
	reach := doubt + 2*t.Depth.Channels[0].Step(depth)
	return compare(min(max(depth+float64(t.doubts.Sign(code, stored)*reach), 0), 1), held)
}

func (t *tester) updateStencil(texel uint32, op scene.StencilOp) uint32 {
	value := texel & stencilMask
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
	return texel&^uint32(t.face.WriteMask) | value&uint32(t.face.WriteMask)
}
