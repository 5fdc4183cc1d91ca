package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/device/protocol"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// release is set by `make dist`.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return cmp.Or(release, "unknown")
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the release and the versions of its formats",
		Example: "  glcheck version",
		Args:    cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			fmt.Fprintf(command.OutOrStdout(), "glcheck %s, %s %s/%s\nscene format %d, results format %d, worker protocol %d\n",
				version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, scene.FormatVersion, results.Version, protocol.Version)
		},
	}
}
