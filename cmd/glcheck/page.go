package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/htmlreport"
	"github.com/glcheck/glcheck/internal/output/picture"
	"github.com/glcheck/glcheck/internal/output/results"
)

// inspector returns what keeps the evidence of each case for report.html and --images.
func (f *runFlags) inspector(cases int) func(*judge.Result, *results.Case) error {
	collector := htmlreport.NewCollector(f.output.folder, cases)
	return func(result *judge.Result, kept *results.Case) error {
		if f.images {
			if err := picture.Write(filepath.Join(f.output.folder, "images", picture.Folder(result.ID)), picture.Files(result)); err != nil {
				return err
			}
		}
		return collector.Add(result, kept)
	}
}

// given returns those of some flags that the user set, to be given again.
func given(command *cobra.Command, names ...string) (words []string) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(names, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if repeated, ok := flag.Value.(interface{ GetSlice() []string }); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			words = append(words, "--"+flag.Name+"="+value)
		}
	})
	return words
}

func pageOptions(command *cobra.Command) htmlreport.Options {
	shared := []string{"context", "device", "worker", "repeat", "timeout", "seed", "allow"}
	return htmlreport.Options{
		Flags:       given(command, append(shared, "gpu", "against", "force", "hazards", "strict")...),
		BundleFlags: given(command, shared...),
	}
}
