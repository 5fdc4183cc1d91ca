package examine

import (
	"regexp"
	"slices"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/scene"
)

// A reason is what a user is told of a kind of cause.
type reason struct {
	rule      scene.RuleID
	why, mend string

	// keyword, if the program lacks it, makes withKeyword the better mend.
	keyword     *regexp.Regexp
	withKeyword string
}

var (
	precise   = regexp.MustCompile(`(?m)^[^/]*\bprecise\b`)
	invariant = regexp.MustCompile(`(?m)^[^/]*\binvariant\b`)
)

const preciseMend = "declare the result `precise`, which stops a compiler from fusing and reordering it; built-in functions still differ, so use integers for a hash"

var reasons = map[bounded.Kind]reason{
	bounded.NoCause: {rule: "NUM-1", why: "rounding errors add up"},
	bounded.Rounding: {
		"NUM-3", "this line makes a rounding error large enough to see",
		"rounding and built-in functions differ between drivers all the same: use integers, or a formula that amplifies less", precise, preciseMend,
	},
	bounded.Threshold: {
		"NUM-1", "rounding decides which way this line goes",
		"keep the data clear of the threshold", precise, "keep the data clear of the threshold; `precise` on the operands makes drivers agree more often",
	},
	bounded.Loop:      {"NUM-3", "rounding decides how long this loop runs", "give the loop a fixed number of rounds", precise, preciseMend},
	bounded.Filtering: {rule: "RAS-4", why: "a sampler may place this point, and choose its mip level, somewhat otherwise", mend: "test with a smoother texture, or with textureLod"},
	bounded.TexelEdge: {rule: "RAS-4", why: "this point lies on the border of two texels, and a sampler may take either", mend: "sample at the centres of texels, or use texelFetch"},
	bounded.Undefined: {rule: "VAL-1", why: "this value is undefined, or rounding may make it so", mend: "keep its operands clear of where it is undefined"},
	bounded.Waived:    {rule: "MEM-6", why: "a finding that is waived leaves them open", mend: "mend the finding, and remove its waiver"},
	bounded.Location: {
		rule: "SM-14", why: "with multisampling, a driver may evaluate this input anywhere in the pixel", mend: "declare it `sample`, or make it change less within a pixel",
	},
	bounded.Steepness: {
		rule: "RAS-4", why: "some triangles are so thin that how their vertices are rounded changes their inputs", mend: "test with larger triangles, or a larger target",
	},
	bounded.Edge:     {rule: "RAS-1", why: "they depend on many samples that lie on an edge", mend: "move the vertices so that the edges miss the samples"},
	bounded.DepthTie: {rule: "NUM-7", why: "two depths are so close that either may win", mend: "move the surfaces apart in depth, or draw the later one with `depth_test: always`"},
	bounded.Variance: {
		"RAS-7", "it tests depths that another program has drawn, and two programs need not compute a position alike",
		"compute gl_Position by the same expression in both vertex shaders, and declare it invariant in each",
		invariant, "declare `invariant gl_Position;` in both vertex shaders, and compute it by the same expression",
	},
	bounded.Coverage:   {rule: "SM-11", why: "a driver may turn a fraction into any sample mask", mend: "write gl_SampleMask, or use fewer layers"},
	bounded.Blending:   {rule: "NUM-6", why: "each layer may be blended in the target's own precision, and the errors add up", mend: "test with fewer layers, or with a target of floats"},
	bounded.Resolving:  {rule: "SM-17", why: "a resolve may combine the samples in any way", mend: "compare the samples, and mark the resolved image `ignore`"},
	bounded.Parameters: {rule: "NUM-1", why: "rounding decides the counts or the indices of this command", mend: "keep the data clear of the thresholds that decide them"},
	bounded.Stretching: {rule: "TR-6", why: "a blit may place these points, and filter them, somewhat otherwise", mend: "keep the centres of the pixels clear of the borders of texels"},
	bounded.Reducing:   {rule: "TR-5", why: "a driver may make mipmaps with any filter", mend: "test with a smoother image, or with sides that are powers of two; or upload every level"},
	bounded.Unwritten:  {rule: "TR-2", why: "they may come from storage that is not written yet", mend: "clear it before it is used"},
	bounded.SpareBits:  {rule: "TR-7", why: "a depth is read back with bits that its format does not have", mend: "compare the image, and not the buffer"},
	bounded.Anisotropy: {rule: "TEX-7", why: "a driver may filter anisotropically in any way", mend: "test with an anisotropy of 1, or with a smoother texture"},
	bounded.Comparing:  {rule: "TEX-9", why: "a driver may weigh the comparisons of a shadow lookup in any way", mend: "test with nearest filters"},
	bounded.Decoding:   {rule: "TEX-11", why: "a driver may decode this compressed texture somewhat otherwise", mend: "test with an uncompressed texture"},
	bounded.Line:       {rule: "RAS-9", why: "a driver may draw the fragments of a line a pixel away", mend: "test with fewer lines, or draw them as triangles"},
	bounded.Counting:   {rule: "SM-18", why: "a query may count more samples than have passed", mend: "ask only whether any sample has passed, with `any_samples_passed`"},
	bounded.Condition:  {rule: "RAS-15", why: "this step may run or not, since it does not wait for its query or that is borderline", mend: "wait for the query"},
	bounded.Skipped:    {rule: "CHK-7", why: "to bound them all, with the passes that they come from, would take too long", mend: "`glcheck export` the frame, and run that scene to judge them all"},
	bounded.Overflow:   {rule: "MEM-4", why: ruling.OverflowWhy, mend: ruling.OverflowMend},
}

// applicationMends take the place of those that speak of scene files.
var applicationMends = map[bounded.Kind]string{
	bounded.DepthTie:  "move the surfaces apart in depth, or draw the later one with `glPolygonOffset` or `glDepthFunc(GL_ALWAYS)`",
	bounded.Resolving: "resolve in a shader, if every driver must give the same picture",
}

func describe(s *scene.Scene, c bounded.Cause) ruling.Cause {
	r := reasons[c.Kind]
	cause := ruling.Cause{Position: c.Pos.Position(), Excerpt: c.Pos.Excerpt(), Step: c.Step, Rule: r.rule, Why: r.why, Mend: r.mend}
	cause.IsWaived, cause.IsUndefined = c.Kind == bounded.Waived, c.Kind == bounded.Undefined
	if c.Step >= len(s.Steps) {
		return cause
	}
	step := &s.Steps[c.Step]
	if mend, isWorded := applicationMends[c.Kind]; isWorded && step.Origin != nil {
		cause.Mend = mend
	}
	if c.Pos.Line == nil {
		cause.Position = step.Position
	}
	if call := step.Call(); call != nil && r.keyword != nil &&
		!slices.ContainsFunc(s.Programs[call.Program].Shaders, func(shader scene.Shader) bool { return r.keyword.MatchString(shader.Text()) }) {
		cause.Mend = r.withKeyword
	}
	return cause
}

// describeFragility words a cause that a survey has found. Its thresholds are all on interpolated values.
func describeFragility(s *scene.Scene, c bounded.Cause) ruling.Cause {
	cause := describe(s, c)
	if c.Kind == bounded.Threshold {
		cause.Rule, cause.Why = "RAS-4", "this line truncates or compares an interpolated value that is just on the threshold, and interpolation is not exact"
		cause.Mend = "round to the nearest integer, or compare with a margin; a value that is the same at every vertex can be a `flat` input"
	}
	return cause
}
