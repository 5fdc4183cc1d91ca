// Package baseline reads, applies and updates lists of known results.
//
// A baseline is an earlier results.json, or a text file:
//
//	version 2
//	undefined cull.yaml findings=MEM-7:0a1b2c3d
//	driver llvmpipe*Mesa 22.3*
//	fail/driver mask/depth/multisample=off  # Only sample 0 gets the depth.
//	flaky       interlock/order/*
//
// A driver line holds for the entries below it. docs/conformance.md has the rest.
package baseline

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/pattern"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// A Baseline is a set of known results. A nil baseline knows none.
type Baseline struct {
	exact map[string][]*entry // by [pattern.Normal] of the id
	wild  []*entry            // those whose id is a glob

	sections []*pattern.Glob // one for each driver line
}

// An entry says how some cases are known to go wrong.
type entry struct {
	outcome
	cases  pattern.Glob
	id     string // the text of cases
	driver *pattern.Glob
	reason string

	findings fingerprints
}

// An outcome is a way to go wrong: the first word of an entry's line.
type outcome struct {
	verdict judge.Verdict
	blame   judge.Blame // if empty, any blame matches
	flaky   bool
}

func outcomeOf(c *results.Case) outcome {
	return outcome{c.Verdict, c.Blame, c.Verdict == judge.Fail && c.Blame == judge.BlameDriver && c.Flaky()}
}

// Read reads baselines. A folder stands for its results.json, or else for its .txt files.
func Read(paths ...string) (*Baseline, error) {
	b := &Baseline{exact: map[string][]*entry{}}
	for _, source := range paths {
		files, err := filesOf(source)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := b.read(file); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

func filesOf(source string) (files []string, err error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", source, errors.Unwrap(err))
	}
	if !info.IsDir() {
		return []string{source}, nil
	}
	entries, err := os.ReadDir(source)
	for _, entry := range entries {
		file := filepath.Join(source, entry.Name())
		if entry.Name() == results.FileName {
			return []string{file}, nil
		} else if strings.EqualFold(filepath.Ext(file), ".txt") {
			files = append(files, file)
		}
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder %s holds no baseline: no %s and no .txt file", source, results.FileName)
	}
	return files, err
}

func (b *Baseline) read(file string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if isResults(content) {
		return b.readResults(file)
	}
	lines, err := parse(file, string(content))
	b.addLines(lines)
	return err
}

func isResults(content []byte) bool {
	return strings.HasPrefix(strings.TrimLeft(string(content), "\ufeff \t\r\n"), "{")
}

// readResults adds an entry for each case that went wrong in an earlier run. The entries hold for every
// driver, so that one driver can be compared with another.
func (b *Baseline) readResults(file string) error {
	run, err := results.Read(file)
	if err != nil {
		return err
	}
	for i := range run.Cases {
		if c := &run.Cases[i]; c.Wrong() {
			id := pattern.Normal(c.ID)
			b.exact[id] = append(b.exact[id], &entry{outcome: outcomeOf(c), id: id, reason: c.Standing.Reason, findings: fingerprintsOf(c)})
		}
	}
	return nil
}

func (b *Baseline) addLines(lines []line) {
	for _, l := range lines {
		if l.driver != nil && !slices.Contains(b.sections, l.driver) {
			b.sections = append(b.sections, l.driver)
		}
		if e := l.entry; e != nil && e.cases.Wild() {
			b.wild = append(b.wild, e)
		} else if e != nil {
			b.exact[e.id] = append(b.exact[e.id], e)
		}
	}
}

// entriesFor returns the entries that apply to a case on a driver.
func (b *Baseline) entriesFor(c *results.Case, driver *results.Driver) (entries []*entry) {
	if b == nil {
		return nil
	}
	id := pattern.Normal(c.ID)
	exact := b.exact[id]
	if len(exact) == 0 {
		exact = b.exact[path.Clean(id)] // the first release also cleaned matrix values, and wrote op=/ as op=
	}
	for _, e := range exact {
		if holdsFor(e.driver, driver) {
			entries = append(entries, e)
		}
	}
	for _, e := range b.wild {
		if e.cases.Match(id) && holdsFor(e.driver, driver) {
			entries = append(entries, e)
		}
	}
	return entries
}

func holdsFor(section *pattern.Glob, driver *results.Driver) bool {
	return section == nil || section.Match(driver.String())
}

// IsForOthers reports whether the baseline names drivers, but not this one.
func (b *Baseline) IsForOthers(driver *results.Driver) bool {
	return len(b.sections) > 0 && !slices.ContainsFunc(b.sections, func(section *pattern.Glob) bool { return holdsFor(section, driver) })
}

// Standing returns what the baseline says of a case's result.
func (b *Baseline) Standing(c *results.Case, driver *results.Driver) (s results.Standing) {
	for _, e := range b.entriesFor(c, driver) {
		switch {
		case e.covers(c):
			return results.Standing{Known: true, Flaky: e.flaky, Reason: e.reason}
		case e.matches(c):
			s = results.Standing{Reason: e.reason, New: strings.Join(e.findings.unlisted(c), ", ")}
		case e.flaky && c.Verdict == judge.Pass:
			return results.Standing{Flaky: true, Reason: e.reason}
		case !c.Wrong() && e.testedBy(c):
			s = results.Standing{Fixed: true, Reason: e.reason}
		}
	}
	return s
}

// Apply sets the standing of every case of a run.
func (b *Baseline) Apply(run *results.Run) {
	for i := range run.Cases {
		c := &run.Cases[i]
		c.Standing = b.Standing(c, run.DriverFor(c))
	}
}

// covers reports whether a case went wrong as the entry says, with no new finding.
func (e *entry) covers(c *results.Case) bool { return e.matches(c) && len(e.findings.unlisted(c)) == 0 }

func (o outcome) matches(c *results.Case) bool {
	return c.Verdict == o.verdict && (o.blame == "" || o.blame == c.Blame)
}

// testedBy reports whether the outcome could have come about: a case that never
// reached a driver says nothing about that driver's bug.
func (o outcome) testedBy(c *results.Case) bool {
	needsDriver := o.blame != judge.BlameScene && (o.verdict == judge.Fail || o.verdict == judge.Crash || o.verdict == judge.Timeout)
	return !needsDriver || c.Verdict == judge.Pass || c.Blame == judge.BlameDriver
}
