package report

import (
	"fmt"
	"strings"
)

// WarningLabel stands where a finding has its verdict.
const WarningLabel = "warning"

// Tally returns the end of a summary line, which is empty if both counts are 0.
func Tally(warnings, waived int) string {
	var parts []string
	if warnings > 0 {
		parts = append(parts, count(warnings, "warning"))
	}
	if waived > 0 {
		parts = append(parts, fmt.Sprintf("%d waived", waived))
	}
	if len(parts) == 0 {
		return ""
	}
	return "; " + strings.Join(parts, ", ")
}
