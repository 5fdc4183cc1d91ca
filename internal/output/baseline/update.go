package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/pattern"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/results"
)

// Update rewrites a baseline, or starts one, so that it knows the results of a
// run. What the run says nothing about stays: comments, other drivers, other
// cases. A case with the verdict error is never added: its input needs mending.
func Update(file string, run *results.Run) error {
	content, err := os.ReadFile(file)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !missing:
		return err
	case isResults(content), missing && strings.EqualFold(filepath.Ext(file), ".json"):
		return updateResults(file, missing, run)
	case strings.TrimPrefix(string(content), "\ufeff") == "":
		content = []byte("version " + plainVersion + "\n")
	}
	lines, err := parse(file, string(content))
	if err != nil {
		return err
	}
	lineEnd := "\n"
	if strings.Contains(string(content), "\r\n") {
		lineEnd = "\r\n"
	}
	updated, err := parse(file, strings.Join(updateLines(lines, run), "\n")+"\n")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(file, []byte(strings.Join(withVersion(updated), lineEnd)+lineEnd))
}

// withVersion returns the texts of the lines, with the version raised if an entry lists findings.
func withVersion(lines []line) (texts []string) {
	raise := slices.ContainsFunc(lines, func(l line) bool { return l.entry != nil && l.entry.findings != nil })
	if raise && !slices.ContainsFunc(lines, func(l line) bool { return l.version != "" }) {
		texts = append(texts, "version "+findingsVersion)
	}
	for _, l := range lines {
		if raise && l.version == plainVersion {
			l.text = strings.Replace(l.text, plainVersion, findingsVersion, 1)
		}
		texts = append(texts, l.text)
	}
	return texts
}

// updateLines returns the lines of the updated baseline. It drops each entry that the run contradicts. If that
// entry is a glob, the cases that it still covers take its place, one to a line. An entry that lists findings
// gets the list of this run, so that a finding that was mended cannot come back unseen.
func updateLines(lines []line, run *results.Run) (texts []string) {
	old := &Baseline{exact: map[string][]*entry{}}
	old.addLines(lines)
	stale, covered := map[*entry]bool{}, map[*entry][]string{}
	var added []string
	for i := range run.Cases {
		c, known := &run.Cases[i], false
		for _, e := range old.entriesFor(c, run.DriverFor(c)) {
			if e.matches(c) {
				var findings fingerprints
				if e.findings != nil {
					findings = fingerprintsOf(c)
				}
				stale[e] = stale[e] || !slices.Equal(findings, e.findings)
				known, covered[e] = true, append(covered[e], formatEntry(e.outcome, c.ID, findings, e.reason))
			} else if !e.flaky && c.Verdict != judge.Error && e.testedBy(c) {
				stale[e] = true
			}
		}
		if c.Wrong() && !known && c.Verdict != judge.Error {
			added = append(added, formatEntry(outcomeOf(c), c.ID, fingerprintsOf(c), c.Reason))
		}
	}
	insertAfter := lastLineFor(lines, run.Driver)
	for i, l := range lines {
		if stale[l.entry] {
			texts = append(texts, covered[l.entry]...)
		} else {
			texts = append(texts, l.text)
		}
		if i == insertAfter {
			texts = append(texts, added...)
		}
	}
	if insertAfter < 0 && len(added) > 0 {
		texts = append(append(texts, "", "driver "+run.Driver.String()), added...)
	}
	return texts
}

// lastLineFor returns the line after which new entries go, or -1 if they need a
// section of their own. In a file with sections, one driver's failures must not
// become known for all.
func lastLineFor(lines []line, driver *results.Driver) int {
	sectioned := lines[len(lines)-1].driver != nil
	for i, l := range slices.Backward(lines) {
		if !sectioned || l.driver != nil && holdsFor(l.driver, driver) && strings.TrimSpace(l.text) != "" {
			return i
		}
	}
	return -1
}

// updateResults updates a baseline that is a results file. A case keeps its old result if this run could not
// have shown it to be fixed.
func updateResults(file string, missing bool, run *results.Run) error {
	updated := *run
	updated.Cases = slices.DeleteFunc(slices.Clone(run.Cases), func(c results.Case) bool { return c.Verdict == judge.Error })
	if missing {
		return atomicfile.Write(file, updated.Write)
	}
	old, err := results.Read(file)
	if err != nil {
		return err
	}
	indices := map[string]int{}
	for i, c := range updated.Cases {
		indices[pattern.Normal(c.ID)] = i
	}
	for _, c := range old.Cases {
		i, ran := indices[pattern.Normal(c.ID)]
		if !ran {
			updated.Cases = append(updated.Cases, c)
			continue
		}
		now := &updated.Cases[i]
		if c.Wrong() && !now.Wrong() && (c.Flaky() || !outcomeOf(&c).testedBy(now)) {
			*now = c
		}
	}
	return atomicfile.Write(file, updated.Write)
}
