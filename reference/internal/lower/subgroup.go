package lower

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

const (
	ballotWords = 4
	quadLanes   = 4
)

func (l *lowering) subgroupLane() ir.Value { return l.builtIn("gl_SubgroupInvocationID", 0) }

// lanesBelow returns one word of the mask of the lanes below a lane.
func (l *lowering) lanesBelow(lane ir.Value, word int) ir.Value {
	return l.lowBits(l.Do(arith.SMax, l.isub(lane, l.int(32*word)), l.int(0)))
}

// laneMask returns one word of gl_SubgroupEqMask or its kin, by their "Eq".
func (l *lowering) laneMask(relation string, word int) ir.Value {
	lane, all := l.subgroupLane(), l.lanesBelow(l.setting(SubgroupSize), word)
	below, through := l.lanesBelow(lane, word), l.lanesBelow(l.iadd(lane, l.int(1)), word)
	switch relation {
	case "Lt":
		return below
	case "Le":
		return through
	case "Eq":
		return l.Do(arith.Xor, through, below)
	case "Ge":
		return l.Do(arith.Xor, all, below)
	}
	return l.Do(arith.Xor, all, through)
}

func (l *lowering) scan(op arith.Op, x ir.Value, reach ir.Reach, cluster uint32) ir.Value {
	return l.Emit(ir.Instr{Op: ir.Scan, Fn: op, N: cluster, Span: uint32(reach), Args: []ir.Value{x}, Results: 1})
}

func (l *lowering) firstLane() ir.Value { return l.scan(arith.UMin, l.subgroupLane(), ir.AllLanes, 0) }

// shuffle reads a value in another lane of a quad or, for a width of 0, of the subgroup.
func (c *call) shuffle(v value, lane ir.Value, width uint32) value {
	return build(len(v), func(i int) ir.Value {
		read := c.results(ir.Instr{Op: ir.Shuffle, N: width, Args: []ir.Value{v[i], lane}, Results: 2})
		return c.undefinedIf(read[1], read[0], "SG-4", "`"+c.Name+"` reads a lane that is inactive or absent",
			"read only lanes that a ballot shows to be active")
	})
}

func (c *call) subgroup(name string) value {
	x := c.args
	switch name {
	case "Elect":
		return value{c.Do(arith.Equal, c.firstLane(), c.subgroupLane())}
	case "All":
		return value{c.scan(arith.And, x[0][0], ir.AllLanes, 0)}
	case "Any":
		return value{c.scan(arith.Or, x[0][0], ir.AllLanes, 0)}
	case "AllEqual":
		return value{c.scan(arith.And, c.equal(c.typeOf(0), x[0], c.shuffle(x[0], c.firstLane(), 0)), ir.AllLanes, 0)}
	case "Ballot", "ballotARB":
		return c.results(ir.Instr{Op: ir.Ballot, Args: x[0], Results: ballotWords})[:c.Type.Words()]
	case "BroadcastFirst":
		return c.shuffle(x[0], c.firstLane(), 0)
	case "Broadcast", "Shuffle":
		return c.shuffle(x[0], x[1][0], 0)
	case "ShuffleXor":
		return c.shuffle(x[0], c.Do(arith.Xor, c.subgroupLane(), x[1][0]), 0)
	case "ShuffleUp":
		return c.shuffle(x[0], c.isub(c.subgroupLane(), x[1][0]), 0)
	case "ShuffleDown":
		return c.shuffle(x[0], c.iadd(c.subgroupLane(), x[1][0]), 0)
	case "QuadBroadcast":
		return c.shuffle(x[0], x[1][0], quadLanes)
	}
	if flip, ok := map[string]int{"QuadSwapHorizontal": 1, "QuadSwapVertical": 2, "QuadSwapDiagonal": 3}[name]; ok {
		return c.shuffle(x[0], c.Do(arith.Xor, c.and(c.builtIn(Lane, 0), c.int(3)), c.int(flip)), quadLanes)
	}
	if strings.Contains(name, "Ballot") {
		return value{c.ballotQuery(strings.Replace(name, "Ballot", "", 1), x[0])}
	}
	return c.subgroupArithmetic(name)
}

// ballotQuery answers a question about the bits of a ballot that stand for lanes.
func (c *call) ballotQuery(name string, ballot value) ir.Value {
	end := c.setting(SubgroupSize)
	switch name {
	case "Inverse":
		return c.ballotBit(ballot, c.subgroupLane())
	case "BitExtract":
		return c.pastSubgroup(c.not(c.Do(arith.ULess, c.args[1][0], end)), c.ballotBit(ballot, c.args[1][0]))
	case "InclusiveBitCount":
		end = c.iadd(c.subgroupLane(), c.int(1))
	case "ExclusiveBitCount":
		end = c.subgroupLane()
	}
	bits := build(ballotWords, func(i int) ir.Value { return c.and(ballot[i], c.lanesBelow(end, i)) })
	if strings.HasSuffix(name, "BitCount") {
		return c.reduce(arith.IAdd, c.each(arith.BitCount, bits))
	}
	find, best := arith.FindLSB, arith.UMin
	if name == "FindMSB" {
		find, best = arith.FindMSB, arith.SMax
	}
	lane := c.reduce(best, build(ballotWords, func(i int) ir.Value { return c.or(c.Do(find, bits[i]), c.int(32*i)) })) // -1 stays -1
	return c.pastSubgroup(c.Do(arith.SLess, lane, c.int(0)), lane)
}

func (c *call) pastSubgroup(condition, result ir.Value) ir.Value {
	return c.undefinedIf(condition, result, "SG-4", "`"+c.Name+"` is asked for a lane that the subgroup or the ballot does not have",
		"test the ballot and gl_SubgroupSize first")
}

func (l *lowering) ballotBit(ballot value, lane ir.Value) ir.Value {
	shifted := build(ballotWords, func(i int) ir.Value { return l.Do(arith.UShiftRight, ballot[i], l.isub(lane, l.int(32*i))) })
	return l.nonZero(l.and(l.reduce(arith.Or, shifted), l.int(1)))
}

func (c *call) subgroupArithmetic(name string) value {
	reach, cluster := ir.AllLanes, uint32(0)
	if rest, ok := strings.CutPrefix(name, "Inclusive"); ok {
		name, reach = rest, ir.Inclusive
	} else if rest, ok := strings.CutPrefix(name, "Exclusive"); ok {
		name, reach = rest, ir.Exclusive
	} else if rest, ok := strings.CutPrefix(name, "Clustered"); ok {
		name, cluster = rest, Constant(c.Arguments[1])[0]
	}
	if !slices.Contains([]string{"Add", "Mul", "Min", "Max", "And", "Or", "Xor"}, name) || c.base().IsWide() {
		return c.unsupported()
	}
	op := combination(name, c.base())
	return build(len(c.args[0]), func(i int) ir.Value {
		result := c.scan(op, c.args[0][i], reach, cluster)
		if c.base() == glsl.Float && (name == "Add" || name == "Mul") { // the order is free (SG-6)
			size := c.abs(result)
			if name == "Add" {
				size = c.scan(op, c.abs(c.args[0][i]), reach, cluster)
			}
			result = c.roughly(result, c.mul(size, c.float(0x1p-22)))
		}
		return c.pastSubgroup(c.Do(arith.ULess, c.setting(SubgroupSize), c.Const(cluster)), result)
	})
}
