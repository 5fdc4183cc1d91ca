package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/glcheck/glcheck/internal/output/htmlreport"
)

// givenFlags returns those of the named flags that the user has set, as command-line words.
func givenFlags(command *cobra.Command, names ...string) (words []string) {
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

// pageOptions returns the flags with which the commands shown in report.html repeat a case of this run.
func pageOptions(command *cobra.Command) htmlreport.Options {
	shared := []string{"context", "device", "worker", "repeat", "timeout", "seed", "allow", "frames"}
	return htmlreport.Options{
		Flags:       givenFlags(command, append(shared, "gpu", "against", "force", "hazards", "strict")...),
		BundleFlags: givenFlags(command, shared...),
	}
}
