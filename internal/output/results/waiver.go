package results

import (
	"slices"

	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/scene"
)

// A Waiver is a [scene.Waiver] with the field names of the format.
type Waiver struct {
	Rule     scene.RuleID `json:"rule"`
	AtFile   string       `json:"at_file,omitempty"`
	AtLine   int          `json:"at_line,omitempty"`
	LastLine int          `json:"last_line,omitempty"`
	Why      string       `json:"why"`

	// Where it is written.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// WaiversOf returns what results keep of the waivers of --allow.
func WaiversOf(waivers []scene.Waiver) (kept []Waiver) {
	for _, w := range waivers {
		kept = append(kept, Waiver{w.Rule, w.At.File, w.At.Line, w.LastLine, w.Why, w.Position.File, w.Position.Line, w.Position.Column})
	}
	return kept
}

func (w Waiver) scene() scene.Waiver {
	return scene.Waiver{
		Position: scene.Position{File: w.File, Line: w.Line, Column: w.Column},
		Rule:     w.Rule, At: scene.Position{File: w.AtFile, Line: w.AtLine}, LastLine: w.LastLine, Why: w.Why,
	}
}

// SettleWaivers warns of each pending waiver that no case has used. The warning
// goes with the first case, so that it shows once in every output. While some
// cases have no result, as in a shard, the waivers stay pending.
func (r *Run) SettleWaivers() {
	if len(r.PendingWaivers) == 0 || len(r.Cases) == 0 || len(r.Cases) < r.Selection.Cases {
		return
	}
	var waivers []scene.Waiver
	for _, w := range r.PendingWaivers {
		waivers = append(waivers, w.scene())
	}
	var waived []scene.Finding
	for i := range r.Cases {
		for _, f := range r.Cases[i].Waived {
			waived = append(waived, f.Scene())
		}
	}
	unused := slices.DeleteFunc(waiver.Unmatched(waivers, waived), waiver.For(&scene.Scene{}, waivers).Accepts)
	r.Cases[0].Warnings = slices.Concat(r.Cases[0].Warnings, findingsOf(unused))
	r.PendingWaivers = nil
}
