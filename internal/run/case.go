package run

import (
	"context"
	"os"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// Case judges a scene or a trace. Bad input is a verdict, so the error can only be that of InspectPart.
func (o *Options) Case(ctx context.Context, c scene.Case) (result *judge.Result, err error) {
	defer judge.Recover(c.ID, &result)
	if catalog.IsTrace(c.ID) {
		return o.trace(ctx, c.ID)
	}
	s, err := c.Load()
	if err != nil {
		return judge.Refused(c.ID, err), nil
	}
	checked, _ := glcheck.Check(ctx, s, o.Check) // the error only repeats the verdict
	checked.ID = c.ID
	result = (*judge.Result)(&checked)
	return result, o.inspectPart(result)
}

func (o *Options) trace(ctx context.Context, file string) (*judge.Result, error) {
	r, err := os.Open(file)
	if err != nil {
		return judge.Refused(file, err), nil
	}
	defer r.Close()
	var inspectErr error
	checked, _ := glcheck.CheckTrace(ctx, r, file, glcheck.TraceOptions{
		Options: o.Check, FirstFrame: o.Frames.First, LastFrame: o.Frames.Last,
		Part: func(part glcheck.Result) error {
			inspectErr = o.inspectPart((*judge.Result)(&part))
			return inspectErr
		},
	})
	return (*judge.Result)(&checked), inspectErr
}

func (o *Options) inspectPart(result *judge.Result) error {
	if o.InspectPart == nil {
		return nil
	}
	return o.InspectPart(result)
}
