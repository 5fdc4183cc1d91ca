package hazard

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// This file reports what is wrong with a view, once a shader uses it.

// BadBinding reports the first site that uses a variable whose binding is undefined, or deserves a warning.
func (w *Watcher) BadBinding(site *ir.Site, rule scene.RuleID, message, mend string, isWarning bool) {
	w.report(cause{rule: rule, subject: site.Name, place: withoutColumn(site.Variable.Position()), isWarning: isWarning}, func() *Finding {
		f := at(site.Pos, rule, message, mend, "in "+w.StepName(w.running().Step))
		f.Local = site.Space == ir.TextureSpace
		return f
	})
}

// PastRange reports an access beyond the range that is bound. The address and the size are in words, within the range.
func (w *Watcher) PastRange(site *ir.Site, buffer string, address, size uint32, lane int) {
	w.report(cause{rule: "TEX-5", subject: buffer, place: withoutColumn(site.Position())}, func() *Finding {
		note := fmt.Sprintf("it reaches byte %d of a range of %d", 4*(int(address)+slices.Max(site.Offsets)), 4*size)
		if int(address)+site.ArrayStride > ir.BeyondAnyBuffer {
			note = "the index is negative or enormous"
		}
		f := at(site.Pos, "TEX-5", fmt.Sprintf("`%s` is %s past the end of the range of `%s` that is bound", site.Name, participle(site), buffer),
			"bind a longer range, or test the index against the array's length()", w.who(lane)+": "+note)
		f.Extent = outOfRangeExtent(site, buffer)
		return f
	})
}

// AccessParts is [Watcher.Access] for texels that share their words. Neighbours within a word do not race, so
// it takes all lanes for one invocation, and finds only the conflicts with other commands and other variables.
func (w *Watcher) AccessParts(site *ir.Site, s *Shadow, words simd.Register, lanes simd.Mask) {
	groups, members, details := w.Groups, w.Members, w.Details
	nobody := make(simd.Register, len(groups))
	w.Groups, w.Members, w.Details = nobody, nobody, nobody
	w.Access(site, s, words, 0, lanes, Change{})
	w.Groups, w.Members, w.Details = groups, members, details
}
