package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
)

const (
	frameTime = 100 * time.Millisecond

	// A case gets a line of its own once it has run this long. In a log, that is also the time between two
	// such lines.
	longOnTerminal = time.Second
	longInLog      = 30 * time.Second
)

// A Progress is a bar of the finished cases on standard error, if that is a terminal. While a case
// takes long, a line about that case replaces the bar. A log gets such a line now and then.
type Progress struct {
	out     io.Writer
	columns int // 0 for a log
	stop    func()

	mutex              sync.Mutex
	bar                *progressbar.ProgressBar
	cases, done, wrong int
	running            map[string]runningCase
	showsCase          bool
	logged             time.Time
}

type runningCase struct {
	run.Activity
	since time.Time
}

// NewProgress starts a bar for a number of cases. [Progress.Clear] ends it.
func NewProgress(cases int) *Progress {
	var columns int
	if fd := int(os.Stderr.Fd()); term.IsTerminal(fd) {
		width, _, _ := term.GetSize(fd) // an unknown width is 0
		columns = cmp.Or(max(width, 0), 80)
	}
	p := newProgress(os.Stderr, columns, cases)
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		ticker := time.NewTicker(frameTime)
		defer ticker.Stop()
		for {
			select {
			case now := <-ticker.C:
				p.draw(now)
			case <-stopped:
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

func newProgress(out io.Writer, columns, cases int) *Progress {
	return &Progress{out: out, columns: columns, cases: cases, running: map[string]runningCase{}, bar: progressbar.NewOptions(cases,
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetVisibility(cases > 0 && columns > 0),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(30),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts a result.
func (p *Progress) Add(c *results.Case) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.running, c.ID)
	p.done++
	if c.ExitCode() != 0 {
		p.wrong++
	}
}

// Note records what a case is busy with. It may be called from many goroutines.
func (p *Progress) Note(a run.Activity) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	c, isKnown := p.running[a.Case]
	if !isKnown {
		c.since = time.Now()
	}
	if a.LastFrame == 0 { // the driver's phases do not know the frames
		a.FirstFrame, a.LastFrame = c.FirstFrame, c.LastFrame
	}
	p.running[a.Case] = runningCase{a, c.since}
}

// Clear takes the bar off the screen.
func (p *Progress) Clear() {
	p.stop()
	p.eraseCase()
	_ = p.bar.Finish() // a bar that cannot be drawn stops nothing
}

func (p *Progress) draw(now time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	oldest := runningCase{since: now}
	for _, c := range p.running {
		if c.since.Before(oldest.since) {
			oldest = c
		}
	}
	age := now.Sub(oldest.since)
	switch {
	case p.columns == 0:
		if age >= longInLog && now.Sub(p.logged) >= longInLog {
			p.logged = now
			Note(p.out, "still running %s%s", oldest.Case, oldest.status(age))
		}
	case age >= longOnTerminal:
		if !p.showsCase {
			_ = p.bar.Clear()
		}
		p.showsCase = true
		fmt.Fprintf(p.out, "\r%-*s", p.columns-1, p.caseLine(oldest, age))
	default:
		p.eraseCase()
		if p.wrong > 0 {
			p.bar.Describe(fmt.Sprintf("%d wrong", p.wrong))
		}
		_ = p.bar.Set(p.done)
	}
}

func (p *Progress) eraseCase() {
	if p.showsCase {
		p.showsCase = false
		fmt.Fprintf(p.out, "\r%*s\r", p.columns-1, "")
	}
}

// caseLine describes a running case. The line must fit the terminal, since one that wraps cannot be drawn
// over. To make it fit, the start of the id is cut off.
func (p *Progress) caseLine(c runningCase, age time.Duration) string {
	// It is not known how much of a case is left, so the bar is a mark that moves to and fro over this many
	// columns.
	const travel = 8
	place := int(age/frameTime) % (2 * travel)
	place = min(place, 2*travel-place)
	head := fmt.Sprintf("%d/%d [%s===%s] ", p.done, p.cases, strings.Repeat(" ", place), strings.Repeat(" ", travel-place))
	id, status := []rune(printable(c.Case)), c.status(age)
	if room := max(p.columns-1-len(head)-len(status), 1); len(id) > room {
		id = append([]rune{'…'}, id[len(id)-room+1:]...)
	}
	line := []rune(head + string(id) + status)
	return string(line[:min(len(line), p.columns-1)])
}

func (c runningCase) status(age time.Duration) string {
	status := ": "
	if c.LastFrame > c.FirstFrame {
		status += fmt.Sprintf("frames %d-%d, ", c.FirstFrame, c.LastFrame)
	} else if c.LastFrame > 0 {
		status += fmt.Sprintf("frame %d, ", c.LastFrame)
	}
	status += string(c.Phase)
	if c.Steps > 0 {
		status += fmt.Sprintf(", step %d of %d", c.Step+1, c.Steps)
	}
	return fmt.Sprintf("%s, %v", status, age.Truncate(time.Second))
}
