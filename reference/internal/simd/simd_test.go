package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// Without vector kernels these tests compare the portable forms with themselves.

const testLanes = 64

var awkwardWords = []uint32{
	0, 1, 31, 32, 33, 255, 256, arith.True, arith.SignBit, math.MaxInt32, 1<<24 + 1, 1<<31 + 129,
	0x007FFFFF, 0x7F800000, 0xFF800000, 0x7FC00001, 0xFFC00000, 0x7F800001, 0x7F7FFFFF,
	arith.Word(0.5), arith.Word(-0.5), arith.Word(1), arith.Word(1.5), arith.Word(2.5), arith.Word(1 << 31), arith.Word(-1 << 31),
}

func randomRegister(random *rand.Rand) Register {
	r := make(Register, testLanes)
	for i := range r {
		r[i] = []uint32{random.Uint32(), awkwardWords[random.IntN(len(awkwardWords))], arith.Word(random.Float32()*3 - 1)}[random.IntN(3)]
	}
	return r
}

func TestKernelsGiveThePortableBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for op := range arith.OpCount {
		for range 1000 {
			long := func() Register { return slices.Concat(randomRegister(random), randomRegister(random)[:24]) }
			a, b, c := long(), long(), long()
			if random.IntN(2) == 0 { // or nearly every vector would have an operand that falls back
				for i := range a {
					a[i], b[i] = arith.Word(random.Float32()*50), arith.Word(random.Float32()*60-30)
				}
			}
			got := slices.Clone(a) // a result may replace an operand
			KernelFor(op, arith.Pusher{})(got, got, b, c)
			for i := range got {
				if want := op.Function()(a[i], b[i], c[i]); got[i] != want {
					t.Fatalf("operation %d of %#x, %#x, %#x gives %#x, want %#x", op, a[i], b[i], c[i], got[i], want)
				}
			}
		}
	}
}

// randomIndices mixes runs, which have a path of their own, with strays, some out of range.
func randomIndices(random *rand.Rand, words int) Register {
	index := make(Register, testLanes)
	for group := range slices.Chunk(index, Group) {
		portableRamp(group, uint32(random.IntN(words+8)-4), 1)
		for strays := random.IntN(2) * random.IntN(Group); strays > 0; strays-- {
			group[random.IntN(Group)] = uint32(random.IntN(words+8) - 4)
		}
	}
	return index
}

func TestRoutinesGiveThePortableBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		start, values, memory := randomRegister(random), randomRegister(random), randomRegister(random)[:40]
		index, mask := randomIndices(random, len(memory)), Mask{random.Uint64() | random.Uint64()}
		bit, length, largest := random.Uint32N(16), random.IntN(testLanes), uint32(1)<<(1+random.IntN(16))-1
		kept := mask.CountRange(0, testLanes)
		for name, forms := range map[string][2]func(Register){
			"Ramp":                {func(r Register) { Ramp(r[:length], values[0], values[1]) }, func(r Register) { portableRamp(r[:length], values[0], values[1]) }},
			"ShuffleQuads":        {func(r Register) { ShuffleQuads(r, r, values) }, func(r Register) { portableShuffleQuads(r, r, values) }},
			"Blend":               {func(r Register) { Blend(r, values, mask) }, func(r Register) { portableBlend(r, values, mask) }},
			"Gather":              {func(r Register) { Gather(r, index, memory, mask) }, func(r Register) { portableGather(r, index, memory, mask) }},
			"Gather from nothing": {func(r Register) { Gather(r, index, nil, mask) }, func(r Register) { portableGather(r, index, nil, mask) }},
			"Scatter":             {func(r Register) { Scatter(values, index, r[:40], mask) }, func(r Register) { portableScatter(values, index, r[:40], mask) }},
			"Pack":                {func(r Register) { Pack(r, mask); clear(r[kept:]) }, func(r Register) { portablePack(r, mask); clear(r[kept:]) }},
			"Unpack":              {func(r Register) { Unpack(r, values, mask) }, func(r Register) { portableUnpack(r, values, mask) }},
			"UnpackUnorm":         {func(r Register) { UnpackUnorm(r, values, bit, largest) }, func(r Register) { portableUnpackUnorm(r, values, bit, largest) }},
			"PackUnorm":           {func(r Register) { PackUnorm(r, values, bit, largest) }, func(r Register) { portablePackUnorm(r, values, bit, largest) }},
		} {
			got, want := slices.Clone(start), slices.Clone(start)
			forms[0](got)
			forms[1](want)
			if !slices.Equal(got, want) {
				t.Fatalf("%s gives\n%x, want\n%x", name, got, want)
			}
		}
		got, want := slices.Clone(mask), slices.Clone(mask)
		Test(values[:24], 2*bit+1, got)
		portableTest(values[:24], 2*bit+1, want)
		if got[0] != want[0] {
			t.Fatalf("Test gives %x, want %x", got, want)
		}
		sources := slices.Repeat(Register{3, 0, 1, 2}, 6)
		sources[length%len(sources)] = bit % 8
		if ShuffleQuads(start[:24], values, sources) != (bit%8 < 4) {
			t.Fatalf("ShuffleQuads is wrong about the range of %v", sources)
		}
		FindNaN(values[:24], got)
		portableFindNaN(values[:24], want)
		if got[0] != want[0] {
			t.Fatalf("FindNaN gives %x, want %x", got, want)
		}
	}
}

func TestRangesOfLanes(t *testing.T) {
	for _, r := range [][2]int{{0, 1}, {3, 64}, {63, 65}, {64, 128}, {1, 191}} {
		mask := NewMask(192)
		mask.AddRange(r[0], r[1])
		if lanes := slices.Collect(mask.Lanes()); len(lanes) != r[1]-r[0] || mask.First() != r[0] || mask.Last() != r[1]-1 {
			t.Errorf("the range %v has the lanes %v", r, lanes)
		}
		if got := mask.CountRange(r[0]+1, 192); got != r[1]-r[0]-1 {
			t.Errorf("the range %v has %d lanes after its first", r, got)
		}
	}
}

// BenchmarkKernels is for tuning the slowest kernels.
func BenchmarkKernels(b *testing.B) {
	for name, op := range map[string]arith.Op{"pow": arith.Pow, "sin": arith.Sin, "log2": arith.Log2, "exp2": arith.Exp2} {
		b.Run(name, func(b *testing.B) {
			result, operand, kernel := make(Register, 1024), make(Register, 1024), KernelFor(op, arith.Pusher{})
			Ramp(operand, arith.Word(0.25), 1<<15)
			for b.Loop() {
				kernel(result, operand, operand, operand)
			}
		})
	}
}
