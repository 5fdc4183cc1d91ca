package report

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/glcheck/glcheck/internal/results"
)

// A Progress is a bar on standard error, if that is a terminal.
type Progress struct {
	bar   *progressbar.ProgressBar
	wrong int
}

// NewProgress starts a bar for a number of cases.
func NewProgress(cases int) *Progress {
	return &Progress{bar: progressbar.NewOptions(cases,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(cases > 0 && term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts a result.
func (p *Progress) Add(c *results.Case) {
	if c.ExitCode() != 0 {
		p.wrong++
		p.bar.Describe(fmt.Sprintf("%d wrong", p.wrong))
	}
	_ = p.bar.Add(1) // a bar that cannot be drawn stops nothing
}

// Clear takes the bar off the screen.
func (p *Progress) Clear() { _ = p.bar.Finish() }
