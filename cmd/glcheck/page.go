package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/htmlreport"
	"github.com/glcheck/glcheck/internal/output/picture"
)

// writeImages serves --images.
func (f *runFlags) writeImages(result *judge.Result) error {
	if !f.images {
		return nil
	}
	return picture.Write(filepath.Join(f.output.folder, "images", picture.Folder(result.ID)), picture.Files(result))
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
	shared := []string{"context", "device", "worker", "repeat", "timeout", "seed", "allow", "frames"}
	return htmlreport.Options{
		Flags:       given(command, append(shared, "gpu", "against", "force", "hazards", "strict")...),
		BundleFlags: given(command, shared...),
	}
}
