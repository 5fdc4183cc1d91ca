package bench

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// Print writes a report as tables.
func (r *Report) Print(w io.Writer) error {
	fmt.Fprintf(w, "medians of %d runs; the reference has %d threads\n", r.Runs, r.Threads)
	if r.Driver != nil {
		fmt.Fprintf(w, "driver: %s\n", r.Driver)
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	if len(r.Workloads) > 0 {
		fmt.Fprintln(table, "\nworkload\treference\twith hazards\tcost\tdriver\treference's speed")
	}
	for _, c := range r.Workloads {
		fmt.Fprintf(table, "%s\t%.1f ms\t%.1f ms\t%.2fx\t%s\n", c.Name, c.Reference, c.Hazards, c.HazardCost, timeAndSpeed(c.Driver, c.Speed, c.Skipped))
	}
	if len(r.Verdicts) > 0 {
		fmt.Fprintln(table, "\nframe\tverdict\tnothing to explain\tcost")
	}
	for _, v := range r.Verdicts {
		if v.Skipped != "" {
			fmt.Fprintf(table, "%s\t-\t-\t%s\n", v.Name, v.Skipped)
		} else {
			fmt.Fprintf(table, "%s\t%.0f ms\t%.0f ms\t%.2fx\n", v.Name, v.Whole, v.Tolerant, v.Cost)
		}
	}
	if len(r.Timings) > 0 {
		fmt.Fprintln(table, "\nshader\ton the GPU\tspeed against the first of its kind")
	}
	for _, t := range r.Timings {
		fmt.Fprintf(table, "%s\t%s\n", t.ID, timeAndSpeed(t.Milliseconds, t.Speed, t.Skipped))
	}
	return table.Flush()
}

func timeAndSpeed(milliseconds, speed float64, skipped string) string {
	if milliseconds == 0 {
		return "-\t" + skipped
	}
	return fmt.Sprintf("%.4g ms\t%.3gx", milliseconds, speed)
}
