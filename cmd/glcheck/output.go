package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/internal/output/baseline"
	"github.com/glcheck/glcheck/internal/output/htmlreport"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
)

// outputFlags are the flags of the commands that end with a run's results.
type outputFlags struct {
	folder                               string
	baselines                            []string
	updateBaseline, annotations, verbose bool
	strict                               bool

	page htmlreport.Options
}

func (f *outputFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&f.folder, "out", "o", catalog.ResultsFolder, "`FOLDER` for results.json, junit.xml and report.html")
	flags.StringArrayVar(&f.baselines, "baseline", nil, "`FILE` of known results, or an earlier results.json; they do not fail the run")
	flags.BoolVar(&f.updateBaseline, "update-baseline", false, "write this run's results into the baseline")
	flags.BoolVar(&f.strict, "strict", false, "exit 1 if there is a warning")
	flags.BoolVar(&f.annotations, "annotations", os.Getenv("GITHUB_ACTIONS") == "true", "print GitHub annotations (on by itself in GitHub Actions)")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "name every case and show every finding")
	_ = command.MarkFlagDirname("out") // the flag exists
}

// prepare checks the results folder and reads the baselines. It comes first, so that a mistake in these flags
// is not found only at the end of a long run.
func (f *outputFlags) prepare() (*baseline.Baseline, error) {
	if err := results.Claim(f.folder, results.FileName, report.JUnitName, run.JournalName, htmlreport.FileName); err != nil {
		return nil, err
	}
	if f.updateBaseline {
		if len(f.baselines) != 1 {
			return nil, errors.New("--update-baseline needs one --baseline FILE to write")
		}
		info, err := os.Stat(f.baselines[0])
		if err != nil {
			return baseline.Read() // an empty baseline; the update will make the file
		}
		if info.IsDir() {
			return nil, fmt.Errorf("--update-baseline writes one file, and %s is a folder", f.baselines[0])
		}
	}
	return baseline.Read(f.baselines...)
}

// finish shows and stores a run's results.
func (f *outputFlags) finish(w io.Writer, outcome *results.Run) error {
	var updateErr error
	if f.updateBaseline {
		updateErr = f.update(w, outcome)
	}
	writeErr := f.write(outcome) // first, in case w is a pipe that has closed
	if f.annotations {
		report.Annotations(w, outcome)
	}
	report.Text(w, outcome, f.verbose)
	return errors.Join(updateErr, writeErr)
}

func (f *outputFlags) update(w io.Writer, outcome *results.Run) error {
	if err := baseline.Update(f.baselines[0], outcome); err != nil {
		return err
	}
	fmt.Fprintln(w, "updated", f.baselines[0])
	updated, err := baseline.Read(f.baselines[0])
	updated.Apply(outcome)
	return err
}

// begin writes results in which no case has run yet, so that if this run is killed, nobody mistakes the
// previous run's results for its own. A resumed run leaves report.html alone, because that holds the pictures
// of the cases that have finished.
func (f *outputFlags) begin(planned *results.Run, isResumed bool) error {
	if isResumed {
		return f.writeVerdicts(planned)
	}
	return f.write(planned)
}

func (f *outputFlags) write(outcome *results.Run) error {
	if err := f.writeVerdicts(outcome); err != nil {
		return err
	}
	return htmlreport.Write(f.folder, outcome, f.page)
}

func (f *outputFlags) writeVerdicts(outcome *results.Run) error {
	if err := atomicfile.Write(filepath.Join(f.folder, results.FileName), outcome.Write); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(f.folder, report.JUnitName), func(w io.Writer) error { return report.JUnit(w, outcome) })
}

func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
