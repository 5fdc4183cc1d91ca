package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/report"
)

func infoCommand() *cobra.Command {
	var f deviceFlags
	var all bool
	command := &cobra.Command{
		Use:   "info",
		Short: "Show the devices, and the chosen driver's features and measured profile",
		Long:  "Info lists every device that the worker finds, and measures the one that run would take.\nA measured choice that breaks a rule is shown as a finding.",
		Example: `  glcheck info
  glcheck info --device 1 --all
  glcheck info --against rig.zip`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, w := command.Context(), command.OutOrStdout()
			if f.gpu != gpuOff && f.against == "" {
				surveying, cancel := context.WithTimeout(ctx, openTimeout)
				defer cancel()
				if devices, err := worker.Survey(surveying, f.Options); err == nil { // an error shows again when the driver is opened
					report.Devices(w, devices)
				}
			}
			gpu, err := f.open(ctx)
			if err != nil {
				return err
			}
			defer gpu.close()
			if gpu.device == nil {
				report.NoDriver(w, gpu.absent)
				return nil
			}
			measured, err := judge.Measure(ctx, gpu.device)
			report.Driver(w, gpu.device.Driver(), measured, all)
			return err
		},
	}
	f.addOptional(command)
	f.addAgainst(command)
	command.Flags().BoolVar(&all, "all", false, "also list every extension and limit")
	return command
}
