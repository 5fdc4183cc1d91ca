package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glcheck/glcheck/internal/rules"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE | GROUP]...",
		Short: "Print a rule, and the section of the specification that it rests on",
		Long:  "Explain prints rules by their ids, or whole groups such as IL. With no argument it lists them all.",
		Example: `  glcheck explain IL-6
  glcheck explain mem      every rule on memory`,
		ValidArgsFunction: func(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
			for _, rule := range rules.All() {
				ids = append(ids, rule.ID+"\t"+rule.Title)
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) == 0 {
				fmt.Fprint(command.OutOrStdout(), rules.Contents())
				return nil
			}
			var pages []string
			for _, argument := range arguments {
				chosen := rules.Select(argument)
				if len(chosen) == 0 {
					return fmt.Errorf("there is no rule %q; `glcheck explain` lists them", argument)
				}
				for _, rule := range chosen {
					pages = append(pages, rule.Explain())
				}
			}
			fmt.Fprint(command.OutOrStdout(), strings.Join(pages, "\n"))
			return nil
		},
	}
}
