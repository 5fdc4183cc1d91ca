// Package golden compares a scene's images with PNG files.
//
// A golden image shows what the reference renders under its default profile, so it is the same on every
// machine. Samples or layers are stacked from the bottom up.
package golden

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// Check compares the golden images of a case that has passed so far, and changes its result if one differs.
// With update, it rewrites those files instead and returns their paths.
func Check(ctx context.Context, s *scene.Scene, result *judge.Result, update bool) (updated []string) {
	if s == nil || len(s.Goldens) == 0 || result.Verdict != judge.Pass && result.Verdict != judge.ReferenceOnly {
		return nil
	}
	capture, err := render(ctx, s)
	if err != nil {
		overrule(result, judge.Error, scene.Finding{Position: s.Goldens[0].Position, Message: "cannot render the golden images: " + err.Error()})
		return nil
	}
	for _, g := range s.Goldens {
		rendered := rendering{s.Images[g.Image], capture.Resources[g.Image]}
		picture, err := rendered.picture()
		if err != nil {
			overrule(result, judge.Error, scene.Finding{
				Position: g.Position, Message: fmt.Sprintf("a PNG file cannot hold `%s`: %v", g.Image, err), Mend: "check it with `equals`",
			})
			continue
		}
		difference := rendered.compare(g.File, g.Tolerance)
		if errors.Is(difference, fs.ErrNotExist) {
			difference = errors.New("that file does not exist")
		}
		if difference == nil {
			continue
		}
		if !update {
			overrule(result, judge.Fail, scene.Finding{
				Position: g.Position, Message: fmt.Sprintf("`%s` does not match %s: %v", g.Image, g.File, difference),
				Mend: "if the image is right (report.html shows it), run with --update-golden",
			})
			continue
		}
		if err := replace(g.File, picture); err != nil {
			overrule(result, judge.Error, scene.Finding{Position: g.Position, Message: err.Error()})
			continue
		}
		updated = append(updated, g.File)
	}
	return updated
}

// replace writes a picture to a file. It overwrites only a regular PNG file, because a scene may come from
// anyone and name any file.
func replace(file string, picture image.Image) error {
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is left as it is: it is a link, or not a regular file", file)
	default:
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if _, err := png.DecodeConfig(bytes.NewReader(content)); err != nil {
			return fmt.Errorf("%s is left as it is: it is not a PNG file", file)
		}
	}
	return atomicfile.Write(file, func(w io.Writer) error { return png.Encode(w, picture) })
}

func render(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	plan, err := reference.Compile(s, nil)
	if err != nil {
		return nil, err
	}
	outcome, err := plan.Run(ctx, reference.Options{Profile: s.DefaultProfile()})
	if err != nil {
		return nil, err
	}
	return outcome.Capture, nil
}

// overrule adds a finding to a result and changes its verdict. The verdict error is never changed.
func overrule(result *judge.Result, verdict judge.Verdict, finding scene.Finding) {
	result.Findings = append(result.Findings, finding)
	if result.Verdict == judge.Error {
		return
	}
	result.Verdict, result.Blame, result.Reason, result.Mend, result.Weak = verdict, "", finding.Message, "", false
	if verdict == judge.Fail {
		result.Blame = judge.BlameScene
	}
}
