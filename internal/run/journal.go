package run

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// JournalName is the name of the journal within a results folder.
const JournalName = "journal.jsonl"

// A Journal is a file that gains a line for each result. It also notes which
// case is on the driver, so that one that takes the machine down cannot keep a
// run from ever ending. A nil journal keeps nothing.
type Journal struct {
	finished map[string]entry // by earlier attempts
	deaths   map[string]int   // attempts that ended with the case on the driver

	mutex sync.Mutex
	file  *os.File
	err   error // of the first write that failed
}

// An entry is one line. The first of each attempt holds its settings.
type entry struct {
	Settings string        `json:"glcheck,omitempty"`
	OnDriver *string       `json:"on_driver,omitempty"` // an id, or "" once the driver has answered
	Case     *results.Case `json:"case,omitempty"`
	Scene    string        `json:"scene,omitempty"`   // the digest of what was judged
	Timeout  time.Duration `json:"timeout,omitempty"` // that it was judged under
}

// OpenJournal starts a journal or, to resume, goes on with the one in the file.
// Settings name everything besides a scene that bears on its result.
func OpenJournal(file, settings string, resume bool) (*Journal, error) {
	j := &Journal{finished: map[string]entry{}, deaths: map[string]int{}}
	var content []byte
	var err error
	if resume {
		content, err = os.ReadFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err := j.replay(content, settings); err != nil {
			return nil, err
		}
	}
	if err := atomicfile.WriteBytes(file, append(content, entry{Settings: settings}.line()...)); err != nil {
		return nil, err
	}
	j.file, err = os.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
	return j, err
}

func (j *Journal) replay(content []byte, settings string) error {
	onDriver := ""
	for line := range bytes.Lines(content) {
		var e entry
		switch {
		case json.Unmarshal(line, &e) != nil: // torn by the kill
		case e.Settings != "" && e.Settings != settings:
			return fmt.Errorf("cannot resume: the run began with\n  %s\nand this is\n  %s", e.Settings, settings)
		case e.Settings != "":
			j.deaths[onDriver]++
			onDriver = ""
		case e.OnDriver != nil:
			onDriver = *e.OnDriver
		case e.Case != nil:
			j.finished[e.Case.ID] = e
		}
	}
	j.deaths[onDriver]++
	return nil
}

// line starts with the line break, in case the line before it is torn.
func (e entry) line() []byte {
	text, _ := json.Marshal(e) // plain data
	return append([]byte{'\n'}, text...)
}

// Finished returns how many results the journal held when it was opened.
func (j *Journal) Finished() int { return len(j.finished) }

// Close closes the journal, and removes it if there is nothing left to resume.
func (j *Journal) Close(complete bool) error {
	if err := j.file.Close(); err != nil || !complete {
		return err
	}
	if err := os.Remove(j.file.Name()); !errors.Is(err, fs.ErrNotExist) { // another run may share the folder
		return err
	}
	return nil
}

func (j *Journal) write(e entry, durable bool) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.err == nil {
		_, j.err = j.file.Write(e.line())
	}
	if j.err == nil && durable {
		j.err = j.file.Sync()
	}
	return j.err
}

func (j *Journal) record(c *results.Case, s *scene.Scene, timeout time.Duration) error {
	if j == nil || s == nil {
		return nil
	}
	return j.write(entry{Case: c, Scene: digest.Whole(s), Timeout: timeout}, false)
}

// suspect reports whether an earlier attempt died with a case on the driver.
func (j *Journal) suspect(id string) bool { return j != nil && j.deaths[id] > 0 }

// recall returns the result that earlier attempts give a case, unless its scene
// has changed since, its golden images may have, or it ran out of less time than
// it has now. One death may have any cause; two are the case's doing.
func (j *Journal) recall(id string, s *scene.Scene, timeout time.Duration) (results.Case, bool) {
	if j == nil || s == nil {
		return results.Case{}, false
	}
	if e, ok := j.finished[id]; ok && e.Scene == digest.Whole(s) && len(s.Goldens) == 0 {
		hasMoreTime := timeout == 0 || timeout > e.Timeout
		return *e.Case, e.Case.Verdict != judge.Timeout || !hasMoreTime
	}
	return results.CaseOf(&judge.Result{
		ID: id, Verdict: judge.Crash, Blame: judge.BlameDriver,
		Reason: "the whole run died twice while the driver had this case",
	}), j.deaths[id] > 1
}

type caseKey struct{}

func withCase(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, caseKey{}, id)
}

// Watch returns a device that notes in the journal which case it is running.
func (j *Journal) Watch(device judge.Device) judge.Device {
	return &watched{Device: device, journal: j}
}

type watched struct {
	judge.Device
	journal *Journal
	last    string
}

// Run leaves a failed write to [Journal.record]: it must not become a verdict.
func (w *watched) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	id, _ := ctx.Value(caseKey{}).(string)
	_ = w.journal.write(entry{OnDriver: &id}, id != w.last && !w.Driver().Software) // only hardware takes a machine down
	w.last = id
	capture, err := w.Device.Run(ctx, s)
	_ = w.journal.write(entry{OnDriver: new("")}, false)
	return capture, err
}
